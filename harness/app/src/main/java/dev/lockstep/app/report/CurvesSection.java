package dev.lockstep.app.report;

import dev.lockstep.app.analysis.CurveDifferences;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Chart;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Section;
import dev.lockstep.training.MetricUnit;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Accuracy and loss as training went, and the gaps between curves that lie on top of each other. */
final class CurvesSection {
    private static final int MOST_DIFFERENCES = 32;

    private CurvesSection() {}

    static Section of(Legend legend) {
        List<Group> trained = legend.groups().stream()
                .filter(group -> !group.seeds().counted().isEmpty())
                .toList();
        List<Block> blocks = new ArrayList<>();
        if (!trained.isEmpty()) {
            blocks.addAll(Curves.accuracyAndLoss(
                    series(legend, trained), legend.comparison().target()));
        }
        CurveDifferences differences = new CurveDifferences(trained);
        List<Group> twinned = trained.stream()
                .filter(differences::hasTwins)
                .limit(MOST_DIFFERENCES)
                .toList();
        if (!twinned.isEmpty()) {
            blocks.add(differenceChart(legend, differences, twinned));
        }
        boolean banded = trained.stream().anyMatch(group -> group.seeds().all().size() > 1);
        return new Section(
                "Curves",
                (banded ? "A line is the mean over seeds, and its band their range. " : "")
                        + "Zoom with Ctrl and the wheel, or with + and − on a focused chart.",
                blocks);
    }

    private static Chart differenceChart(Legend legend, CurveDifferences differences, List<Group> groups) {
        List<Curves.View> views = Stream.of(SplitMetric.TRAIN_LOSS, SplitMetric.TEST_LOSS, SplitMetric.TEST_ACCURACY)
                .map(measure -> new Curves.View(
                        measure.title(),
                        ChartAxis.of(
                                measure.title() + " less the others' mean",
                                measure.metric().unit() == MetricUnit.SHARE ? Scale.PERCENT : Scale.LINEAR),
                        groups.stream()
                                .map(group -> differences.curve(group, measure))
                                .toList()))
                .toList();
        return Curves.chart("difference", "Difference from the others", series(legend, groups), views, Double.NaN)
                .withHeight(240)
                .withNote(
                        "Runs of one seed start from the same weights and see the same batches. Correct ones drift apart"
                                + " slowly by rounding; a bug shows from the first epoch. The log scale shows a difference's size.");
    }

    private static List<Curves.Series> series(Legend legend, List<Group> groups) {
        return groups.stream()
                .map(group -> new Curves.Series(
                        group.key(),
                        legend.nameInCharts(group),
                        legend.colourOf(group),
                        group.seeds().drawn()))
                .toList();
    }
}
