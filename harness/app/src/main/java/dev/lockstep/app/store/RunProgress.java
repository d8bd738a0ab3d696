package dev.lockstep.app.store;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.Scores;
import org.jspecify.annotations.Nullable;

/**
 * A run's epochs in brief, which the store has at hand without reading them.
 *
 * @param trainSeconds summed over the epochs
 * @param best each figure's own best, so they may come from different epochs; NaN if no epoch had a finite loss
 * @param kept of the epoch whose weights are stored; the last epoch's until the run ends
 */
public record RunProgress(int epochs, double trainSeconds, Scores last, Scores best, Scores kept) {

    static RunProgress after(@Nullable RunProgress before, Epoch epoch) {
        Scores scores = epoch.scores();
        return new RunProgress(
                epoch.number(),
                (before == null ? 0 : before.trainSeconds) + epoch.trainSeconds(),
                scores,
                scores.bestWith(before == null ? scores : before.best),
                scores);
    }

    RunProgress keeping(Epoch epoch) {
        return new RunProgress(epochs, trainSeconds, last, best, epoch.scores());
    }
}
