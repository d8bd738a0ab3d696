package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.analysis.Speed;
import dev.lockstep.app.analysis.TimeToTarget;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.report.page.Axis;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Chart;
import dev.lockstep.app.report.page.Plot;
import dev.lockstep.app.report.page.Plot.Mark;
import dev.lockstep.app.report.page.Plot.Point;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Throughput , time to the target, and memory. */
final class SpeedSection {
    private static final int MOST_DOTS = 60;
    private static final int MOST_ROWS = 100;

    private SpeedSection() {}

    static Section of(Lineup lineup) {
        List<Group> timed = lineup.featured().stream()
                .filter(group -> group.speed().isMeasured())
                .toList();
        List<Group> arrived = timed.stream()
                .filter(group -> Double.isFinite(group.timeToTarget().meanSeconds()))
                .toList();
        List<Block> blocks = new ArrayList<>();
        if (!timed.isEmpty()) {
            blocks.add(throughput(lineup, timed));
        }
        if (!arrived.isEmpty() && lineup.comparison().isOnOneDataSet()) {
            blocks.add(timeToTarget(lineup, arrived));
        }
        if (lineup.groups().stream().anyMatch(group -> !group.seeds().counted().isEmpty())) {
            blocks.add(table(lineup));
        }
        boolean shared =
                lineup.comparison().runs().stream().anyMatch(one -> one.run().sharedMachine());
        return new Section(
                "Speed",
                "Times are of training alone, without evaluation. Implementations that run together are warmed up first."
                        + (shared ? " Runs that shared the machine are left out." : "")
                        + lineup.featuredNote(),
                blocks);
    }

    private static Plot barsOf(Lineup lineup, List<Group> groups, String quantity) {
        return new Plot(
                Axis.of(quantity, Axis.Scale.AMOUNT),
                Axis.categories("", groups.stream().map(lineup::nameInCharts).toList()));
    }

    private static Chart throughput(Lineup lineup, List<Group> groups) {
        Plot plot = barsOf(lineup, groups, "Rows per second");
        for (int row = 0; row < groups.size(); row++) {
            Group group = groups.get(row);
            Speed speed = group.speed();
            String name = lineup.nameInCharts(group);
            String colour = lineup.colourOrGrey(group);
            Point median = Point.at(speed.rowsPerSecond(), row)
                    .between(speed.rowsPerSecond(0.25), speed.rowsPerSecond(0.75))
                    .withNote("Median of " + Figures.count(speed.steady().size(), "epoch"));
            plot.add(Mark.BARS, name, colour, List.of(median));
            plot.add(Mark.DOTS, name, colour, rates(speed, speed.steady(), row, "One epoch"));
            plot.add(Mark.RINGS, name, colour, rates(speed, speed.first(), row, "First epoch"));
        }
        return plot.chart("throughput", "Throughput")
                .withNote("Bar: the median epoch. Whisker: the middle half. Dots: epochs. Rings: first epochs.")
                .half();
    }

    /** Every epoch's rate, or evenly spaced quantiles of them where there are many. */
    private static List<Point> rates(Speed speed, Sample seconds, int row, String note) {
        int dots = Math.min(MOST_DOTS, seconds.size());
        return IntStream.range(0, dots)
                .mapToDouble(dot -> speed.rows() / seconds.quantile(dot / Math.max(1.0, dots - 1)))
                .mapToObj(rate -> Point.at(rate, row).withNote(note))
                .toList();
    }

    private static Chart timeToTarget(Lineup lineup, List<Group> groups) {
        Plot plot = barsOf(lineup, groups, "Training time (s)");
        for (int row = 0; row < groups.size(); row++) {
            Group group = groups.get(row);
            TimeToTarget time = group.timeToTarget();
            Point mean = Point.at(time.meanSeconds(), row).withNote(time.split());
            Point bar = time.seconds().size() > 1
                    ? mean.between(time.seconds().min(), time.seconds().max())
                    : mean;
            plot.add(Mark.BARS, lineup.nameInCharts(group), lineup.colourOrGrey(group), List.of(bar));
        }
        return plot.chart(
                        "time-to-target",
                        "Time to " + Figures.percent(lineup.comparison().target()) + " test accuracy")
                .withNote("At the pace of the median epoch. A whisker is the range over seeds.")
                .half();
    }

    private static Table table(Lineup lineup) {
        Table table = new Table(
                "times",
                "Time and memory",
                "Implementation",
                ">Steady epoch",
                ">First epoch",
                ">Evaluation",
                ">Epochs to target",
                ">Peak memory");
        for (Group group :
                lineup.groups().subList(0, Math.min(MOST_ROWS, lineup.groups().size()))) {
            Speed speed = group.speed();
            TimeToTarget time = group.timeToTarget();
            double epochs = time.isReached() ? time.epochs().mean() : Double.NaN;
            double memory = (double) group.seeds().peakMemoryBytes();
            table.row(
                    lineup.cell(group),
                    Parts.seconds(speed.steady().median()),
                    Parts.seconds(speed.first().max()),
                    Parts.seconds(speed.evaluation().median()),
                    Cell.number(
                            time.isReached()
                                    ? Figures.fixed(epochs, time.epochs().size() > 1 ? 1 : 0)
                                    : time.text(),
                            epochs),
                    Cell.number(Figures.megabytes(memory), memory > 0 ? memory : Double.NaN));
        }
        return table.withNote(
                "Steady and evaluation times are medians; the first epoch is the slowest of the runs. Memory is the whole worker process's."
                        + (lineup.groups().size() > MOST_ROWS
                                ? " The first " + MOST_ROWS + " rows of the results are listed."
                                : ""));
    }
}
