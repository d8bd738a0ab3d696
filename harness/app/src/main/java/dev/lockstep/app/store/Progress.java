package dev.lockstep.app.store;

import dev.lockstep.training.Epoch;
import org.jspecify.annotations.Nullable;

/**
 * A run's epochs in brief, which the store has at hand without reading them.
 *
 * @param trainSeconds summed over the epochs
 * @param best each figure's own best, so they may come from different epochs; NaN if no epoch had a finite loss
 * @param kept of the epoch whose weights are stored; the last epoch's until the run ends
 */
public record Progress(int epochs, double trainSeconds, Scores last, Scores best, Scores kept) {

    static Progress after(@Nullable Progress before, Epoch epoch) {
        Scores scores = Scores.of(epoch);
        return new Progress(
                epoch.number(),
                (before == null ? 0 : before.trainSeconds) + epoch.trainSeconds(),
                scores,
                scores.bestWith(before == null ? scores : before.best),
                scores);
    }

    Progress keeping(Epoch epoch) {
        return new Progress(epochs, trainSeconds, last, best, Scores.of(epoch));
    }
}
