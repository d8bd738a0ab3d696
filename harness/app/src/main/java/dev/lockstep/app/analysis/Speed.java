package dev.lockstep.app.analysis;

import dev.lockstep.training.Epoch;
import java.util.List;

/**
 * Seconds per epoch, of the runs that had the machine to themselves.
 *
 * @param first each run's first epoch
 * @param steady the epochs that speed is judged on
 * @param startUpSeconds see {@link StartUp}; NaN unless every run followed a warm-up
 */
public record Speed(int rows, Sample first, Sample steady, Sample evaluation, double startUpSeconds) {
    static Speed of(List<History> runs, int rows, double startUpSeconds) {
        List<Epoch> steady =
                runs.stream().flatMap(run -> run.steadyEpochs().stream()).toList();
        return new Speed(
                rows,
                Sample.of(runs, run -> run.epochs().getFirst().trainSeconds()),
                Sample.of(steady, Epoch::trainSeconds),
                Sample.of(steady, Epoch::evaluationSeconds),
                startUpSeconds);
    }

    public boolean isMeasured() {
        return !steady.isEmpty();
    }

    public boolean isWarm() {
        return !Double.isNaN(startUpSeconds);
    }

    /** In the median epoch. */
    public double rowsPerSecond() {
        return rowsPerSecond(0.5);
    }

    /** The rate that this share of the epochs fall below. */
    public double rowsPerSecond(double quantile) {
        return rows / steady.quantile(1 - quantile);
    }
}
