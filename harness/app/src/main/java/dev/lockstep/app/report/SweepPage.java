package dev.lockstep.app.report;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecWriter;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.sweep.Leaderboard;
import dev.lockstep.app.sweep.Standing;
import dev.lockstep.app.sweep.SweepFindings;
import dev.lockstep.app.sweep.SweepLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A sweep's page. */
final class SweepPage {
    private SweepPage() {}

    static Page of(Store store, Experiment experiment) {
        Leaderboard board = Leaderboard.of(store, experiment.id()).orElse(null);
        DataInfo data = board == null ? null : board.data();
        if (board == null || data == null) {
            Section waiting = new Section("Leaderboard", "", new Block.Paragraph("No trial is ranked.", Tone.MUTED));
            return Pages.page(
                    "Sweep",
                    experiment,
                    List.of(),
                    board == null || !board.hasFailures() ? List.of() : SweepFindings.of(board),
                    List.of(waiting));
        }
        SweepCharts charts = new SweepCharts(board);
        List<Integer> rungs = board.sweep().rungs();
        String method = Figures.words(board.sweep().method()) + " search" + (rungs.size() > 1 ? " with halving" : "");
        return Pages.page(
                "Sweep",
                experiment,
                List.of(data.name(), method, Figures.count(board.runs().size(), "run")),
                SweepFindings.of(board),
                List.of(
                        new Section(
                                "Space",
                                "Each configuration's " + board.metricName() + " at its best epoch."
                                        + (rungs.size() > 1
                                                ? " A star marks one that was pruned, and so trained for fewer epochs."
                                                : ""),
                                charts.space()),
                        new Section(
                                "Leaderboard",
                                SweepFindings.counts(board) + " Tick rows to choose the curves.",
                                leaderboardAndCurves(board)),
                        new Section("Effects", "One parameter at a time, while the others vary.", charts.effects()),
                        new Section("Search", "", charts.search()),
                        new Section("Failures", "", failures(board)),
                        new Section("Provenance", "", provenance(board))));
    }

    private static List<Block> leaderboardAndCurves(Leaderboard board) {
        Table<Standing> table = SweepLayout.leaderboard(board, Integer.MAX_VALUE)
                .titled("Configurations")
                .selectableBy(SweepCharts::key);
        List<Curves.Series> curves = board.standings().stream()
                .map(standing -> new Curves.Series(
                        SweepCharts.key(standing),
                        board.settings(standing),
                        null,
                        standing.results().stream().map(Standing.Result::epochs).toList()))
                .toList();
        if (board.runs().stream().anyMatch(Run::sharedMachine)) {
            table.withNote("A time marked shared was taken beside other trials, so it is no measure of speed.");
        }
        List<Block> blocks = new ArrayList<>(List.of(table));
        blocks.addAll(Curves.accuracyAndLoss(curves, Double.NaN));
        return blocks;
    }

    private static Block failures(Leaderboard board) {
        record Failure(String settings, String implementation, String reason) {}
        List<Failure> failures = new ArrayList<>();
        for (Standing standing : board.standings()) {
            for (Standing.Result result : standing.results()) {
                Run run = result.run();
                if (run.failure() != null) {
                    failures.add(new Failure(board.settings(standing), run.implementation(), run.failure()));
                }
            }
        }
        return new Table<>("failures", failures)
                .titled("Failed runs")
                .text("Settings", Failure::settings)
                .column("Implementation", failure -> Cell.implementation(failure.implementation()))
                .column("Reason", failure -> Cell.prose(failure.reason()));
    }

    private static List<Block> provenance(Leaderboard board) {
        List<Block> blocks = new ArrayList<>();
        board.bestRun()
                .ifPresent(run -> blocks.add(new Block.Code(
                        "The spec of the best run, " + run.id(),
                        run.spec(Spec.class).toMap().entrySet().stream()
                                .map(entry -> entry.getKey() + ": " + SpecWriter.inline(entry.getValue()))
                                .collect(Collectors.joining("\n")))));
        blocks.addAll(ProvenanceSection.codeAndMachine(board.runs()));
        return blocks;
    }
}
