package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.analysis.Seeds;
import dev.lockstep.app.analysis.Speed;
import dev.lockstep.app.analysis.TimeToTarget;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Chart;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Plot;
import dev.lockstep.app.document.Plot.Mark;
import dev.lockstep.app.document.Plot.Point;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Throughput, time to the target, and memory. */
final class SpeedSection {
    private static final int MOST_DOTS = 60;
    private static final int MOST_ROWS = 100;

    private SpeedSection() {}

    static Section of(Legend legend) {
        List<Group> timed = legend.featured().stream()
                .filter(group -> group.speed().isMeasured())
                .toList();
        List<Group> arrived = timed.stream()
                .filter(group -> Double.isFinite(group.timeToTarget().meanSeconds()))
                .toList();
        List<Block> blocks = new ArrayList<>();
        blocks.add(throughput(legend, timed));
        if (legend.comparison().isOnOneDataSet()) {
            blocks.add(timeToTarget(legend, arrived));
        }
        if (legend.groups().stream().anyMatch(group -> !group.seeds().counted().isEmpty())) {
            blocks.add(table(legend));
        }
        boolean shared =
                legend.comparison().runs().stream().anyMatch(one -> one.run().sharedMachine());
        return new Section(
                "Speed",
                "Times are of training alone, without evaluation. Implementations that run together are warmed up first."
                        + (shared ? " Runs that shared the machine are left out." : "")
                        + legend.featuredNote(),
                blocks);
    }

    private static Plot barsOf(Legend legend, List<Group> groups, String quantity) {
        return new Plot(
                ChartAxis.of(quantity, Scale.AMOUNT),
                ChartAxis.categories(
                        "", groups.stream().map(legend::nameInCharts).toList()));
    }

    private static Chart throughput(Legend legend, List<Group> groups) {
        Plot plot = barsOf(legend, groups, "Rows per second");
        for (int row = 0; row < groups.size(); row++) {
            Group group = groups.get(row);
            Speed speed = group.speed();
            String name = legend.nameInCharts(group);
            String colour = legend.colourOrGrey(group);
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

    private static Chart timeToTarget(Legend legend, List<Group> groups) {
        Plot plot = barsOf(legend, groups, "Training time (s)");
        for (int row = 0; row < groups.size(); row++) {
            Group group = groups.get(row);
            TimeToTarget time = group.timeToTarget();
            Point mean = Point.at(time.meanSeconds(), row).withNote(time.split());
            Point bar = time.seconds().size() > 1
                    ? mean.between(time.seconds().min(), time.seconds().max())
                    : mean;
            plot.add(Mark.BARS, legend.nameInCharts(group), legend.colourOrGrey(group), List.of(bar));
        }
        return plot.chart(
                        "time-to-target",
                        "Time to " + Figures.percent(legend.comparison().target()) + " test accuracy")
                .withNote("At the pace of the median epoch. A whisker is the range over seeds.")
                .half();
    }

    private static Block table(Legend legend) {
        List<Group> groups = legend.groups();
        return new Table<>("times", groups.stream().limit(MOST_ROWS).toList())
                .titled("Time and memory")
                .column("Implementation", legend::cell)
                .column(
                        "Steady epoch",
                        Unit.SECONDS,
                        group -> group.speed().steady().median())
                .column(
                        "First epoch",
                        Unit.SECONDS,
                        group -> group.speed().first().max())
                .column(
                        "Evaluation",
                        Unit.SECONDS,
                        group -> group.speed().evaluation().median())
                .column("Epochs to target", group -> epochs(group.timeToTarget()))
                .column("Peak memory", Unit.BYTES, group -> peakMemory(group.seeds()))
                .withNote("Steady and evaluation times are medians; the first epoch is the slowest of the runs."
                        + " Memory is the whole worker process's."
                        + (groups.size() > MOST_ROWS
                                ? " The first " + MOST_ROWS + " rows of the results are listed."
                                : ""));
    }

    private static Cell epochs(TimeToTarget time) {
        Sample epochs = time.epochs();
        return time.isReached()
                ? Cell.of(epochs.mean(), Unit.COUNT).shownAs(Figures.fixed(epochs.mean(), epochs.size() > 1 ? 1 : 0))
                : Cell.of(Double.NaN, Unit.COUNT).shownAs(time.text());
    }

    private static double peakMemory(Seeds seeds) {
        return seeds.peakMemoryBytes() > 0 ? (double) seeds.peakMemoryBytes() : Double.NaN;
    }
}
