package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Curves;
import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecWriter;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.sweep.Leaderboard;
import dev.lockstep.app.sweep.Parameter;
import dev.lockstep.app.sweep.Standing;
import dev.lockstep.app.sweep.SweepFindings;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** A sweep's page. */
final class SweepPage {
    private SweepPage() {}

    static Page of(Store store, Experiment experiment) {
        Leaderboard board = Leaderboard.of(store, experiment.id()).orElse(null);
        DataInfo data = board == null ? null : board.data();
        if (board == null || data == null) {
            Section waiting = new Section("Leaderboard", "", new Block.Text("No trial is ranked.", Tone.MUTED));
            return new Page(
                    "Sweep",
                    experiment.name(),
                    Parts.status(experiment),
                    Parts.about(experiment),
                    board == null || !board.hasFailures() ? List.of() : SweepFindings.of(board),
                    List.of(waiting));
        }
        SweepCharts charts = new SweepCharts(board);
        List<Integer> rungs = board.sweep().rungs();
        String method = board.sweep().method().name().toLowerCase(Locale.ROOT) + " search"
                + (rungs.size() > 1 ? " with halving" : "");
        return new Page(
                "Sweep",
                experiment.name(),
                Parts.status(experiment),
                Parts.about(
                        experiment,
                        data.name(),
                        method,
                        Figures.count(board.runs().size(), "run")),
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
        List<String> headings = new ArrayList<>(List.of("Rank", ">Trial"));
        board.sweep().parameters().forEach(parameter -> headings.add(">" + parameter.name()));
        headings.addAll(List.of(
                ">" + SweepCharts.scoreName(board), ">Test accuracy", ">Best epoch", ">Time", "Result", "First run"));
        Table table = new Table("leaderboard", "Configurations", headings);
        List<Curves.Series> curves = new ArrayList<>();
        for (Standing standing : board.standings()) {
            String key = SweepCharts.key(standing);
            table.selectableRow(key, row(board, standing, curves.size() + 1));
            curves.add(new Curves.Series(
                    key,
                    board.settings(standing),
                    null,
                    standing.results().stream().map(Standing.Result::epochs).toList()));
        }
        if (board.runs().stream().anyMatch(Run::sharedMachine)) {
            table.withNote("A time marked shared was taken beside other trials, so it is no measure of speed.");
        }
        List<Block> blocks = new ArrayList<>(List.of(table));
        blocks.addAll(Curves.accuracyAndLoss(curves, Double.NaN));
        return blocks;
    }

    private static List<Cell> row(Leaderboard board, Standing standing, int rank) {
        List<Cell> cells = new ArrayList<>(List.of(Parts.count(rank), Parts.count(standing.number())));
        standing.values().forEach(value -> cells.add(Cell.number(Parameter.label(value), Parameter.magnitude(value))));
        double score = standing.score().mean();
        cells.add(Cell.number(board.format(score), score).withDetail(board.spread(standing)));
        cells.add(Parts.mean(
                SplitMetric.TEST_ACCURACY, standing.atBest(best -> best.test().accuracy())));
        cells.add(Parts.count(standing.atBest(Epoch::number).mean())
                .withDetail("of " + Figures.count(standing.epochs())));
        Sample seconds = Sample.of(
                standing.results(),
                result -> result.epochs().stream()
                        .mapToDouble(Epoch::trainSeconds)
                        .sum());
        boolean shared =
                standing.results().stream().anyMatch(result -> result.run().sharedMachine());
        cells.add(Parts.seconds(seconds.mean()).withDetail(shared ? "shared" : ""));
        String verdict = board.verdict(standing);
        cells.add(
                verdict.isEmpty()
                        ? Cell.EMPTY
                        : Cell.badge(
                                verdict,
                                rank == 1 && standing.state() == Standing.State.FINISHED
                                        ? Tone.GOOD
                                        : tone(standing.state())));
        cells.add(Cell.code(standing.results().get(0).run().id()));
        return cells;
    }

    private static Tone tone(Standing.State state) {
        return switch (state) {
            case FINISHED, PRUNED, UNFINISHED -> Tone.MUTED;
            case DIVERGED -> Tone.WARNING;
            case FAILED -> Tone.BAD;
        };
    }

    private static List<Block> failures(Leaderboard board) {
        Table table = new Table("failures", "Failed runs", "Settings", "Implementation", "Reason");
        for (Standing standing : board.standings()) {
            standing.results().stream()
                    .map(Standing.Result::run)
                    .filter(run -> run.failure() != null)
                    .forEach(run -> table.row(
                            Cell.text(board.settings(standing)),
                            Cell.implementation(run.implementation()),
                            Cell.prose(Objects.requireNonNull(run.failure()))));
        }
        return table.rows().isEmpty() ? List.of() : List.of(table);
    }

    private static List<Block> provenance(Leaderboard board) {
        List<Block> blocks = new ArrayList<>();
        board.bestRun()
                .ifPresent(run -> blocks.add(new Block.Code(
                        "The spec of the best run, " + run.id(),
                        run.spec(Spec.class).toMap().entrySet().stream()
                                .map(entry -> entry.getKey() + ": " + SpecWriter.inline(entry.getValue()))
                                .collect(Collectors.joining("\n")))));
        blocks.addAll(Parts.provenance(board.runs()));
        return blocks;
    }
}
