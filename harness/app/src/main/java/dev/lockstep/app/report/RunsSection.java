package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.History;
import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Each run, with the settings that differ, the command that repeats it, and why it failed if it did. */
final class RunsSection {
    private static final int MOST_FAILURES = 5;
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?(e-?\\d+)?");

    private RunsSection() {}

    static Section of(Lineup lineup) {
        List<String> keys = lineup.comparison().differingKeys();
        List<String> headings = new ArrayList<>(List.of("Implementation"));
        headings.addAll(keys);
        headings.addAll(
                List.of(">Seed", "Status", ">Epochs", ">Test accuracy", ">Test loss", ">Training time", "Reproduce"));
        Table table = new Table("runs", "Every run", headings);
        List<Block> blocks = new ArrayList<>(List.of(table));
        Set<String> failures = new HashSet<>();
        for (Group group : lineup.groups()) {
            for (History history : group.seeds().all()) {
                table.row(row(lineup, group, history));
                Run run = history.run();
                if (run.failure() != null && failures.size() < MOST_FAILURES && failures.add(run.failure())) {
                    blocks.add(new Block.Code("Why " + group.label() + " failed on seed " + run.seed(), run.failure()));
                }
            }
        }
        return new Section("Runs", keys.isEmpty() ? "" : "Only the settings that differ are listed.", blocks);
    }

    private static List<Cell> row(Lineup lineup, Group group, History history) {
        Run run = history.run();
        List<Cell> cells = new ArrayList<>(List.of(Cell.swatch(run.implementation(), lineup.colourOrGrey(group))));
        lineup.comparison()
                .differingKeys()
                .forEach(key -> cells.add(setting(group.configuration().setting(key))));
        int epochs = history.epochs().size();
        cells.addAll(List.of(
                Cell.text(Long.toString(run.seed())),
                Parts.status(run),
                Parts.count(epochs)
                        .withDetail(run.keptEpoch() > 0 && run.keptEpoch() < epochs ? "kept " + run.keptEpoch() : ""),
                figure(history, SplitMetric.TEST_ACCURACY),
                figure(history, SplitMetric.TEST_LOSS),
                Parts.seconds(history.epochs().stream()
                                .mapToDouble(Epoch::trainSeconds)
                                .sum())
                        .withDetail(run.sharedMachine() ? "shared" : ""),
                Cell.code("lockstep reproduce " + run.id())));
        return cells;
    }

    /** A number needs its value, since as text 0.1 sorts before 0.03. */
    private static Cell setting(String text) {
        return NUMBER.matcher(text).matches() ? Cell.number(text, Double.parseDouble(text)) : Cell.text(text);
    }

    private static Cell figure(History history, SplitMetric measure) {
        return Parts.mean(measure, Sample.of(history.kept(measure)));
    }
}
