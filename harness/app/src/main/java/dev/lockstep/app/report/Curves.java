package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Curve;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Chart;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.MetricUnit;
import dev.lockstep.training.SplitMetric;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Mean curves with seed bands, by epoch or by time, linear or log. They draw the series whose keys are in the page's
 * selection, or the first few while it is empty.
 */
public final class Curves {
    /** More points than a chart has pixels would only make the file larger. */
    private static final int MOST_POINTS = 1000;

    /**
     * One line and its band.
     *
     * @param key the key of its row in a table; see {@link Table#selectableBy}
     * @param colour null to take the next free one when drawn
     * @param runs each seed's epochs
     */
    public record Series(String key, String name, @Nullable String colour, List<List<Epoch>> runs) {}

    /** One of the figures that a chart switches between, with a curve for each series. */
    public record View(String label, ChartAxis axis, List<Curve> curves) {}

    record Band(byte[] mean, byte @Nullable [] low, byte @Nullable [] high) {}

    record Line(String key, String name, @Nullable String colour, int @Nullable [] epochs, byte[] seconds) {}

    record Choice(String label, ChartAxis axis, List<Band> bands) {}

    record Data(List<Line> lines, List<Choice> views, double target) {}

    private Curves() {}

    /**
     * An accuracy chart and a loss chart, side by side. With a target test accuracy they open on the test split; with
     * NaN, on the validation split if there is one.
     */
    public static List<Block> accuracyAndLoss(List<Series> series, double target) {
        return List.of(
                chart("accuracy", "Accuracy", series, views(series, Metric.ACCURACY, Double.isNaN(target)), target)
                        .half(),
                chart("loss", "Loss", series, views(series, Metric.LOSS, Double.isNaN(target)), Double.NaN)
                        .half());
    }

    /** The target is drawn on the first view. */
    public static Chart chart(String id, String title, List<Series> series, List<View> views, double target) {
        List<Line> lines = new ArrayList<>();
        List<Choice> choices = views.stream()
                .map(view -> new Choice(view.label(), view.axis(), new ArrayList<>()))
                .toList();
        for (Series one : series) {
            double[] seconds = Curve.elapsed(one.runs());
            int[] epochs = drawnEpochs(seconds.length);
            for (int view = 0; view < views.size(); view++) {
                choices.get(view).bands().add(band(views.get(view).curves().get(lines.size()), epochs));
            }
            int[] listed = epochs.length < seconds.length ? epochs : null;
            lines.add(new Line(one.key(), one.name(), one.colour(), listed, pick(seconds, epochs)));
        }
        return Chart.drawnBy("curves", id, title, new Data(lines, choices, target));
    }

    private static List<View> views(List<Series> series, Metric metric, boolean validationFirst) {
        List<View> views = new ArrayList<>();
        for (DataSplit split : List.of(DataSplit.values()).reversed()) {
            SplitMetric measure = metric.on(split);
            if (isMeasured(series, measure)) {
                views.add(
                        validationFirst && split == DataSplit.VALIDATION ? 0 : views.size(),
                        new View(
                                split.title(),
                                ChartAxis.of(
                                        measure.title(),
                                        metric.unit() == MetricUnit.SHARE ? Scale.PERCENT : Scale.LINEAR),
                                series.stream()
                                        .map(one -> Curve.of(one.runs(), measure::of))
                                        .toList()));
            }
        }
        return views;
    }

    private static boolean isMeasured(List<Series> series, SplitMetric measure) {
        return measure.split() != DataSplit.VALIDATION
                || series.stream()
                        .flatMap(one -> one.runs().stream())
                        .anyMatch(epochs -> !epochs.isEmpty() && epochs.get(0).validation() != null);
    }

    private static int[] drawnEpochs(int epochs) {
        int points = Math.min(epochs, MOST_POINTS);
        return IntStream.range(0, points)
                .map(point -> 1 + (int) ((long) point * (epochs - 1) / Math.max(1, points - 1)))
                .toArray();
    }

    private static Band band(Curve curve, int[] epochs) {
        return Arrays.equals(curve.low(), curve.high())
                ? new Band(pick(curve.mean(), epochs), null, null)
                : new Band(pick(curve.mean(), epochs), pick(curve.low(), epochs), pick(curve.high(), epochs));
    }

    /** Returns float32 bytes. JSON carries them in base64, which is shorter and quicker to write than digits. */
    private static byte[] pick(double[] values, int[] epochs) {
        ByteBuffer picked = ByteBuffer.allocate(epochs.length * Float.BYTES);
        for (int epoch : epochs) {
            picked.putFloat(epoch <= values.length ? (float) values[epoch - 1] : Float.NaN);
        }
        return picked.array();
    }
}
