package dev.lockstep.training;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of a task's metrics on the rows of one split. */
@SuppressWarnings("EnumOrdinal") // Ordinals only index arrays in memory, and are never stored.
public final class Score implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Metric[] METRICS = Metric.values();

    // Lists of runs read scores by the hundred thousand, so these are an array and a bit set by ordinal, not a map.
    private final double[] values = new double[METRICS.length];
    private long present;

    /** Asks for each metric's value, which is null for a metric that the score does not have. */
    public Score(Function<Metric, @Nullable Double> valueOf) {
        for (Metric metric : METRICS) {
            Double value = valueOf.apply(metric);
            values[metric.ordinal()] = value == null ? Double.NaN : value;
            present |= value == null ? 0 : 1L << metric.ordinal();
        }
    }

    /** False for a metric of another task, and for one that Lockstep did not have when the run was stored. */
    public boolean has(Metric metric) {
        return (present & 1L << metric.ordinal()) != 0;
    }

    /** NaN for a metric that the score does not have. */
    public double get(Metric metric) {
        return values[metric.ordinal()];
    }

    public List<Metric> metrics() {
        return Stream.of(METRICS).filter(this::has).toList();
    }

    public double loss() {
        return get(Metric.LOSS);
    }

    public double accuracy() {
        return get(Metric.ACCURACY);
    }

    public double balancedAccuracy() {
        return get(Metric.BALANCED_ACCURACY);
    }

    /** Whether the loss is not finite, which makes the other metrics meaningless. */
    public boolean hasDiverged() {
        return !Double.isFinite(loss());
    }

    /** Whether this has the same bits as a stored score, which may be older than some of the metrics. */
    public boolean reproduces(Score stored) {
        return stored.metrics().stream().allMatch(metric -> Double.compare(get(metric), stored.get(metric)) == 0);
    }

    /** Each metric's better value of the two, or NaN where both scores have diverged. */
    Score bestWith(Score other) {
        return new Score(metric -> {
            double cost = Math.min(metric.cost(this), metric.cost(other));
            double best = cost == Double.POSITIVE_INFINITY ? Double.NaN : metric.cost(cost);
            return has(metric) || other.has(metric) ? best : null;
        });
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Score score && present == score.present && Arrays.equals(values, score.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    /** Gives every digit, as in "loss 0.25, accuracy 0.875". */
    @Override
    public String toString() {
        return metrics().stream()
                .map(metric -> metric.label() + " " + get(metric))
                .collect(Collectors.joining(", "));
    }
}
