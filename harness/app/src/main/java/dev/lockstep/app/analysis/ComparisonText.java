package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.terminal.TextTable;
import dev.lockstep.training.SplitMetric;
import java.util.List;

/** A comparison for the terminal: the table, then the findings. */
public final class ComparisonText {
    private ComparisonText() {}

    public static String of(Comparison comparison) {
        boolean allFinished =
                comparison.runs().stream().allMatch(one -> one.run().status() == Run.Status.FINISHED);
        boolean anyWarm =
                comparison.groups().stream().anyMatch(group -> group.speed().isWarm());
        double target = comparison.target();
        TextTable table = new TextTable(
                "Implementation",
                ">Test accuracy",
                ">Test loss",
                ">Time to " + (Double.isNaN(target) ? "target" : Figures.percent(target)),
                ">Rows/s",
                anyWarm ? ">Start-up" : "",
                "Agreement",
                allFinished ? "" : "Status");
        for (Group group : comparison.groups()) {
            table.row(
                    group.label(),
                    withSpread(SplitMetric.TEST_ACCURACY, group.accuracy()),
                    withSpread(SplitMetric.TEST_LOSS, group.seeds().kept(SplitMetric.TEST_LOSS)),
                    group.timeToTarget().text(),
                    Figures.count(group.speed().rowsPerSecond()),
                    anyWarm ? Figures.seconds(group.speed().startUpSeconds()) : "",
                    group.agreement(),
                    allFinished ? "" : group.seeds().status());
        }
        List<String> sentences = comparison.findings().stream()
                // With nothing to compare, a plain finding only repeats the table.
                .filter(finding -> comparison.groups().size() > 1 || finding.tone() != Tone.PLAIN)
                .map(Finding::sentence)
                .toList();
        return (table + "\n\n" + String.join("\n", sentences)).stripTrailing();
    }

    private static String withSpread(SplitMetric measure, Sample sample) {
        return (Unit.of(measure.metric()).format(sample.mean()) + " "
                        + Unit.of(measure.metric()).formatSpread(sample.deviation()))
                .stripTrailing();
    }
}
