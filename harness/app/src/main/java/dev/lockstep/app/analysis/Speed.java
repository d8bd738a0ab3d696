package dev.lockstep.app.analysis;

import dev.lockstep.training.Epoch;
import java.util.ArrayList;
import java.util.List;

/**
 * Seconds per epoch, of the runs that had the machine to themselves.
 *
 * @param warmUp each run's first epoch, in which code is loaded and compiled
 * @param steady all later epochs
 */
public record Speed(int rows, Sample warmUp, Sample steady, Sample evaluation) {
    static Speed of(List<History> runs, int rows) {
        List<Epoch> first = new ArrayList<>();
        List<Epoch> later = new ArrayList<>();
        for (History history : runs) {
            if (!history.run().sharedMachine()) {
                history.epochs().forEach(epoch -> (epoch.number() == 1 ? first : later).add(epoch));
            }
        }
        return new Speed(
                rows,
                Sample.of(first, Epoch::trainSeconds),
                Sample.of(later, Epoch::trainSeconds),
                Sample.of(later.isEmpty() ? first : later, Epoch::evaluationSeconds));
    }

    public boolean isMeasured() {
        return !warmUp.isEmpty();
    }

    /** The runs were one epoch long, so the figures include warm-up. */
    public boolean isCold() {
        return isMeasured() && steady.isEmpty();
    }

    /** The epochs that speed is judged on. */
    public Sample seconds() {
        return isCold() ? warmUp : steady;
    }

    /** In the median epoch. */
    public double rowsPerSecond() {
        return rowsPerSecond(0.5);
    }

    /** The rate that this share of the epochs fall below. */
    public double rowsPerSecond(double quantile) {
        return rows / seconds().quantile(1 - quantile);
    }
}
