package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.History;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.document.Value;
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

    private record Row(Group group, History history, Run run) {}

    private RunsSection() {}

    static Section of(Legend legend) {
        List<Row> rows = legend.groups().stream()
                .flatMap(group -> group.seeds().all().stream().map(history -> new Row(group, history, history.run())))
                .toList();
        List<String> keys = legend.comparison().differingKeys();
        Table<Row> table = new Table<>("runs", rows)
                .titled("Every run")
                .column(
                        "Implementation",
                        row -> Cell.swatch(row.run().implementation(), legend.colourOrGrey(row.group())));
        keys.forEach(key ->
                table.column(key, row -> setting(row.group().configuration().setting(key))));
        table.column("Seed", row -> Cell.whole(row.run().seed()))
                .column("Status", row -> Badges.status(row.run()))
                .column(
                        "Epochs",
                        row -> epochs(row.history().epochs().size(), row.run().keptEpoch()))
                .column("Test accuracy", Unit.FRACTION, row -> row.history().kept(SplitMetric.TEST_ACCURACY))
                .column("Test loss", Unit.DECIMAL, row -> row.history().kept(SplitMetric.TEST_LOSS))
                .column("Training time", row -> trainingTime(row.history()))
                .column(
                        "Reproduce",
                        row -> Cell.code("lockstep reproduce " + row.run().id()));
        List<Block> blocks = new ArrayList<>(List.of(table));
        Set<String> failures = new HashSet<>();
        for (Row row : rows) {
            String failure = row.run().failure();
            if (failure != null && failures.size() < MOST_FAILURES && failures.add(failure)) {
                blocks.add(new Block.Code(
                        "Why " + row.group().label() + " failed on seed "
                                + row.run().seed(),
                        failure));
            }
        }
        return new Section("Runs", keys.isEmpty() ? "" : "Only the settings that differ are listed.", blocks);
    }

    /** A number needs its value, because as text 0.1 sorts before 0.03. */
    private static Cell setting(String text) {
        return Cell.of(text, NUMBER.matcher(text).matches() ? new Value.Literal(Double.parseDouble(text)) : null);
    }

    private static Cell epochs(int trained, int kept) {
        return Cell.of(trained, Unit.COUNT).withDetail(kept > 0 && kept < trained ? "kept " + kept : "");
    }

    private static Cell trainingTime(History history) {
        double seconds =
                history.epochs().stream().mapToDouble(Epoch::trainSeconds).sum();
        return Cell.of(seconds, Unit.SECONDS).withDetail(history.run().sharedMachine() ? "shared" : "");
    }
}
