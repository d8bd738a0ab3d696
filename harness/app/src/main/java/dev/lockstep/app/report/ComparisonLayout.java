package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.TimeToTarget;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Metric;
import dev.lockstep.training.SplitMetric;
import java.util.List;
import java.util.function.Function;

/** The layout of a comparison's results, which the terminal and the page share. */
public final class ComparisonLayout {
    private ComparisonLayout() {}

    public static String text(Comparison comparison) {
        List<String> sentences = comparison.findings().stream()
                // With nothing to compare, a plain finding only repeats the table.
                .filter(finding -> comparison.groups().size() > 1 || finding.tone() != Tone.PLAIN)
                .map(Finding::sentence)
                .toList();
        return PlainText.of(table(new Legend(comparison)), new Block.Items("", sentences));
    }

    static Section section(Legend legend) {
        boolean repeated =
                legend.groups().stream().anyMatch(group -> group.accuracy().size() > 1);
        String note = (repeated ? "Means over the finished seeds, ± one standard deviation. " : "")
                + (legend.comparison().byAccuracy().size() > 1 ? "Bold marks the best. " : "")
                + (legend.groups().size() > 1 ? "Tick rows to choose the curves that are drawn." : "");
        return new Section("Results", "", table(legend).titled("Side by side").withNote(note));
    }

    private static Table<Group> table(Legend legend) {
        Comparison comparison = legend.comparison();
        double target = comparison.target();
        Table<Group> table = new Table<>("results", legend.groups())
                .selectableBy(Group::key)
                .column("Implementation", legend::cell)
                .column(
                        "Test accuracy",
                        marking(
                                comparison.byAccuracy(),
                                true,
                                group -> group.accuracy().cell(Unit.FRACTION)))
                .column(
                        "At its last epoch",
                        group -> group.seeds().last(SplitMetric.TEST_ACCURACY).cell(Unit.FRACTION))
                .pageOnly()
                .onlyIf(legend.groups().stream().anyMatch(ComparisonLayout::keptAnEarlierEpoch))
                .column(
                        "At its best epoch",
                        group -> group.seeds().best(SplitMetric.TEST_ACCURACY).cell(Unit.FRACTION))
                .pageOnly()
                .column(
                        "Test loss",
                        group -> group.seeds().kept(SplitMetric.TEST_LOSS).cell(Unit.DECIMAL))
                .column(
                        "Train accuracy",
                        group -> group.seeds()
                                .kept(Metric.ACCURACY.on(DataSplit.TRAIN))
                                .cell(Unit.FRACTION))
                .pageOnly();
        for (Metric metric : otherMetrics(legend)) {
            SplitMetric score = metric.on(DataSplit.TEST);
            table.column(score.title(), group -> group.seeds().kept(score).cell(Unit.of(metric)))
                    .pageOnly();
        }
        return table.column(
                        "Time to " + (Double.isNaN(target) ? "target" : Figures.percent(target)),
                        marking(
                                comparison.byTimeToTarget(),
                                comparison.soonest().isPresent(),
                                group -> timeToTarget(group.timeToTarget(), Double.isNaN(target))))
                .column(
                        "Rows/s",
                        marking(
                                comparison.bySpeed(),
                                comparison.fastest().isPresent(),
                                group -> Cell.of(group.speed().rowsPerSecond(), Unit.COUNT)))
                .column("Start-up", Unit.SECONDS, group -> group.speed().startUpSeconds())
                .onlyIf(legend.groups().stream().anyMatch(group -> group.speed().isWarm()))
                .column("Agreement", ComparisonLayout::agreement)
                .column("Status", group -> Badges.status(group.seeds()))
                .pageOnlyIf(comparison.runs().stream().allMatch(one -> one.run().status() == Run.Status.FINISHED));
    }

    /** The metrics of the groups' tasks, except the loss and the headline metric, which have their own columns. */
    private static List<Metric> otherMetrics(Legend legend) {
        return legend.groups().stream()
                .map(group -> group.configuration().task())
                .flatMap(task ->
                        task.metrics().stream().filter(metric -> metric != Metric.LOSS && metric != task.headline()))
                .distinct()
                .toList();
    }

    /** Puts the first of a ranking in bold, with any that tie with it, if it has rivals and its lead counts. */
    private static Function<Group, Cell> marking(List<Group> ranking, boolean leadCounts, Function<Group, Cell> cell) {
        if (ranking.size() < 2 || !leadCounts) {
            return cell;
        }
        double best = cell.apply(ranking.getFirst()).order();
        return group -> {
            Cell own = cell.apply(group);
            return group.seeds().isContender() && own.order() == best ? own.strong() : own;
        };
    }

    private static boolean keptAnEarlierEpoch(Group group) {
        return group.seeds().counted().stream()
                .anyMatch(one -> one.run().keptEpoch() > 0
                        && one.run().keptEpoch() < one.epochs().size());
    }

    private static Cell timeToTarget(TimeToTarget time, boolean targetsDiffer) {
        String target = targetsDiffer && !Double.isNaN(time.target()) ? "to " + Figures.percent(time.target()) : "";
        return Cell.of(time.meanSeconds(), Unit.SECONDS).shownAs(time.text()).withDetail(target);
    }

    private static Cell agreement(Group group) {
        Tone tone = switch (group.seeds().check().verdict()) {
            case PASSED -> Tone.GOOD;
            case FAILED -> Tone.BAD;
            case NOT_CHECKED -> Tone.MUTED;
        };
        return Cell.badge(group.agreement(), tone);
    }
}
