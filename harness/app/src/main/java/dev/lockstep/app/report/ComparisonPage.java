package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An experiment's runs, or any chosen ones, side by side. */
final class ComparisonPage {
    private ComparisonPage() {}

    static Page of(Store store, Experiment experiment) {
        Comparison comparison = Comparison.of(store, store.runs(experiment.id()));
        List<String> about = Parts.about(experiment, extent(comparison).toArray(String[]::new));
        return page(store, comparison, experiment.name(), Parts.status(experiment), about);
    }

    static Page of(Store store, List<Run> runs) {
        Comparison comparison = Comparison.of(store, runs);
        Set<String> ids = runs.stream().map(Run::experimentId).collect(Collectors.toSet());
        List<String> names = store.experiments().stream()
                .filter(experiment -> ids.contains(experiment.id()))
                .map(Experiment::name)
                .distinct()
                .toList();
        return page(store, comparison, Figures.list(names), Cell.EMPTY, extent(comparison));
    }

    private static List<String> extent(Comparison comparison) {
        String runs = Figures.count(comparison.runs().size(), "run");
        List<String> data = comparison.groups().stream()
                .map(group -> group.data().name())
                .distinct()
                .toList();
        return data.isEmpty() ? List.of(runs) : List.of(Figures.list(data), runs);
    }

    private static Page page(Store store, Comparison comparison, String title, Cell status, List<String> about) {
        Lineup lineup = new Lineup(comparison);
        return new Page(
                "Comparison",
                title,
                status,
                about,
                comparison.findings(),
                comparison.groups().isEmpty()
                        ? List.of()
                        : List.of(
                                ResultsSection.of(lineup),
                                BoundarySection.of(store, lineup),
                                CurvesSection.of(lineup),
                                SpeedSection.of(lineup),
                                ClassesSection.of(store, lineup),
                                RunsSection.of(lineup),
                                SetupSection.of(lineup)));
    }
}
