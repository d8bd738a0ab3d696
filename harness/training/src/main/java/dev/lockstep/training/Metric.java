package dev.lockstep.training;

import dev.lockstep.training.Predictions.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A measure of how good a split's predictions are. A new constant here is all that a new metric needs: it is then
 * computed for its tasks, stored, filtered, exported and shown under its {@link #key()}, and a spec can rank by it.
 */
public enum Metric {
    LOSS(Better.LOWER, MetricUnit.NUMBER, Task.values()) {
        @Override
        double compute(Tally tally) {
            return tally.loss() / tally.rows();
        }
    },

    ACCURACY(Better.HIGHER, MetricUnit.SHARE, Task.CLASSES, Task.PERCEPTRON) {
        @Override
        double compute(Tally tally) {
            return (double) Arrays.stream(tally.right()).sum() / tally.rows();
        }
    },

    /** The mean recall of the classes that occur in the split. */
    BALANCED_ACCURACY(Better.HIGHER, MetricUnit.SHARE, Task.CLASSES, Task.PERCEPTRON) {
        @Override
        double compute(Tally tally) {
            double recall = 0;
            int present = 0;
            for (int label = 0; label < tally.seen().length; label++) {
                if (tally.seen()[label] > 0) {
                    recall += (double) tally.right()[label] / tally.seen()[label];
                    present++;
                }
            }
            return recall / present;
        }
    };

    private enum Better {
        LOWER,
        HIGHER
    }

    private final Better better;
    private final MetricUnit unit;

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<Task> tasks;

    Metric(Better better, MetricUnit unit, Task... tasks) {
        this.better = better;
        this.unit = unit;
        this.tasks = List.of(tasks);
    }

    abstract double compute(Tally tally);

    boolean appliesTo(Task task) {
        return tasks.contains(task);
    }

    /** The name in specs, filters, exports and the store, such as {@code balanced_accuracy}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name in a sentence, such as "balanced accuracy". */
    public String label() {
        return key().replace('_', ' ');
    }

    public MetricUnit unit() {
        return unit;
    }

    public boolean isHigherBetter() {
        return better == Better.HIGHER;
    }

    public SplitMetric on(DataSplit split) {
        return new SplitMetric(split, this);
    }

    /** A value of this metric, turned so that lower is better. Applied to a cost, it gives the value back. */
    public double cost(double value) {
        return isHigherBetter() ? -value : value;
    }

    /** The cost of a score. It is infinite if the model has diverged, or the score has no value for this metric. */
    public double cost(Score score) {
        double value = score.get(this);
        return score.hasDiverged() || Double.isNaN(value) ? Double.POSITIVE_INFINITY : cost(value);
    }
}
