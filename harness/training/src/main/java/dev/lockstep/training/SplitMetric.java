package dev.lockstep.training;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric on one split, such as the test loss. */
public record SplitMetric(DataSplit split, Metric metric) {
    public static final SplitMetric TRAIN_LOSS = Metric.LOSS.on(DataSplit.TRAIN);
    public static final SplitMetric TEST_LOSS = Metric.LOSS.on(DataSplit.TEST);
    public static final SplitMetric TEST_ACCURACY = Metric.ACCURACY.on(DataSplit.TEST);

    /** Every metric on every split, in the order of an export's columns. */
    public static final List<SplitMetric> ALL = Stream.of(DataSplit.values())
            .flatMap(split -> Stream.of(Metric.values()).map(metric -> metric.on(split)))
            .toList();

    /** The name in filters, exports and the store, such as {@code test_loss}. */
    public String key() {
        return split.key() + "_" + metric.key();
    }

    /** The name in a sentence, such as "test loss". */
    public String label() {
        return split.key() + " " + metric.label();
    }

    /** The name in a heading, such as "Test loss". */
    public String title() {
        return split.title() + " " + metric.label();
    }

    /** The value as it was computed, or null if the split or the metric is missing. */
    public @Nullable Double recordedIn(Scores scores) {
        Score score = scores.of(split);
        return score == null || !score.has(metric) ? null : score.get(metric);
    }

    /** The value to compare and to draw. It is NaN if it is missing, or is an accident of a model that has diverged. */
    public double of(Scores scores) {
        Score score = scores.of(split);
        return score == null || (score.hasDiverged() && metric != Metric.LOSS) ? Double.NaN : score.get(metric);
    }

    public double of(Epoch epoch) {
        return of(epoch.scores());
    }
}
