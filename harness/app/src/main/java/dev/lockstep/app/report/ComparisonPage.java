package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An experiment's runs, or any chosen ones, side by side. */
final class ComparisonPage {
    private static final String KIND = "Comparison";

    private ComparisonPage() {}

    static Page of(Store store, Experiment experiment) {
        Comparison comparison = Comparison.of(store, store.runs(experiment.id()));
        return Pages.page(KIND, experiment, extent(comparison), comparison.findings(), sections(store, comparison));
    }

    static Page of(Store store, List<Run> runs) {
        Comparison comparison = Comparison.of(store, runs);
        Set<String> ids = runs.stream().map(Run::experimentId).collect(Collectors.toSet());
        List<String> names = store.experiments().stream()
                .filter(experiment -> ids.contains(experiment.id()))
                .map(Experiment::name)
                .distinct()
                .toList();
        return new Page(
                KIND,
                Figures.list(names),
                Cell.EMPTY,
                extent(comparison),
                comparison.findings(),
                sections(store, comparison));
    }

    private static List<String> extent(Comparison comparison) {
        String runs = Figures.count(comparison.runs().size(), "run");
        List<String> data = comparison.groups().stream()
                .map(group -> group.data().name())
                .distinct()
                .toList();
        return data.isEmpty() ? List.of(runs) : List.of(Figures.list(data), runs);
    }

    private static List<Section> sections(Store store, Comparison comparison) {
        if (comparison.groups().isEmpty()) {
            return List.of();
        }
        Legend legend = new Legend(comparison);
        return List.of(
                ComparisonLayout.section(legend),
                BoundarySection.of(store, legend),
                CurvesSection.of(legend),
                SpeedSection.of(legend),
                ClassesSection.of(store, legend),
                RunsSection.of(legend),
                ProvenanceSection.of(legend));
    }
}
