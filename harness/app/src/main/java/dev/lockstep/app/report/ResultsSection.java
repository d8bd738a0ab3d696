package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.Seeds;
import dev.lockstep.app.analysis.TimeToTarget;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Metric;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The comparison table. */
final class ResultsSection {
    /** A column, with the contenders in its order if it has a winner. */
    private record Column(String heading, Function<Group, Cell> cell, List<Group> ranked) {
        Column(String heading, Function<Group, Cell> cell) {
            this(heading, cell, List.of());
        }

        Cell cellOf(Group group) {
            Cell own = cell.apply(group);
            boolean wins = ranked.size() > 1
                    && group.seeds().isContender()
                    && own.value() == cell.apply(ranked.get(0)).value();
            return wins ? own.strong() : own;
        }
    }

    private ResultsSection() {}

    static Section of(Lineup lineup) {
        List<Column> columns = columns(lineup);
        Table table = new Table(
                "results", "Side by side", columns.stream().map(Column::heading).toList());
        for (Group group : lineup.groups()) {
            table.selectableRow(
                    group.key(),
                    columns.stream().map(column -> column.cellOf(group)).toList());
        }
        boolean repeated =
                lineup.groups().stream().anyMatch(group -> group.accuracy().size() > 1);
        table.withNote((repeated ? "Means over the finished seeds, ± one standard deviation. " : "")
                + (lineup.comparison().byAccuracy().size() > 1 ? "Bold marks the best. " : "")
                + (lineup.groups().size() > 1 ? "Tick rows to choose the curves that are drawn." : ""));
        return new Section("Results", "", table);
    }

    private static List<Column> columns(Lineup lineup) {
        Comparison comparison = lineup.comparison();
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("Implementation", lineup::cell));
        columns.add(new Column(
                ">Test accuracy",
                group -> Parts.mean(SplitMetric.TEST_ACCURACY, group.accuracy()),
                comparison.byAccuracy()));
        if (lineup.groups().stream().anyMatch(ResultsSection::keptAnEarlierEpoch)) {
            columns.add(new Column(
                    ">At its last epoch",
                    group -> Parts.mean(SplitMetric.TEST_ACCURACY, group.seeds().last(SplitMetric.TEST_ACCURACY))));
        }
        columns.add(new Column(
                ">At its best epoch",
                group -> Parts.mean(SplitMetric.TEST_ACCURACY, group.seeds().best(SplitMetric.TEST_ACCURACY))));
        for (SplitMetric measure : List.of(SplitMetric.TEST_LOSS, Metric.ACCURACY.on(DataSplit.TRAIN))) {
            columns.add(new Column(
                    ">" + measure.title(),
                    group -> Parts.mean(measure, group.seeds().kept(measure))));
        }
        double target = comparison.target();
        columns.add(new Column(
                ">Time to " + (Double.isNaN(target) ? "target" : Figures.percent(target)),
                group -> timeToTarget(group.timeToTarget(), Double.isNaN(target)),
                comparison.soonest().stream().toList()));
        columns.add(new Column(
                ">Rows/s",
                group -> Parts.count(group.speed().rowsPerSecond()),
                comparison.fastest().stream().toList()));
        if (lineup.groups().stream().anyMatch(group -> group.speed().isWarm())) {
            columns.add(
                    new Column(">Start-up", group -> Parts.seconds(group.speed().startUpSeconds())));
        }
        columns.add(new Column("Agreement", ResultsSection::agreement));
        columns.add(new Column("Status", group -> status(group.seeds())));
        return columns;
    }

    private static boolean keptAnEarlierEpoch(Group group) {
        return group.seeds().counted().stream()
                .anyMatch(one -> one.run().keptEpoch() > 0
                        && one.run().keptEpoch() < one.epochs().size());
    }

    private static Cell timeToTarget(TimeToTarget time, boolean hasItsOwn) {
        String target = hasItsOwn && !Double.isNaN(time.target()) ? "to " + Figures.percent(time.target()) : "";
        return Cell.number(time.text(), time.meanSeconds()).withDetail(target);
    }

    private static Cell agreement(Group group) {
        Tone tone = switch (group.seeds().check().verdict()) {
            case PASSED -> Tone.GOOD;
            case FAILED -> Tone.BAD;
            case NOT_CHECKED -> Tone.MUTED;
        };
        return Cell.badge(group.agreement(), tone);
    }

    private static Cell status(Seeds seeds) {
        List<Tone> byConcern = List.of(Tone.GOOD, Tone.MUTED, Tone.PLAIN, Tone.WARNING, Tone.BAD);
        Tone worst = seeds.all().stream()
                .map(one -> Parts.tone(one.run().status()))
                .max(Comparator.comparingInt(byConcern::indexOf))
                .orElseThrow();
        return Cell.badge(seeds.status(), worst);
    }
}
