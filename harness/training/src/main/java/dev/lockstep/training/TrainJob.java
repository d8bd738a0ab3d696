package dev.lockstep.training;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One run, or one stretch of it.
 *
 * @param dataFile the path of a {@link DataFile}
 * @param keepBest leave the weights of the best validation epoch, not the last; patience implies it
 * @param illustrated also collect the mistakes and frames that a report draws
 * @param lastEpoch pause after this epoch if the recipe has more
 */
public record TrainJob(
        String dataFile,
        Recipe recipe,
        long seed,
        int threads,
        boolean keepBest,
        boolean illustrated,
        int lastEpoch,
        @Nullable Checkpoint resumeFrom)
        implements Serializable {

    /** A whole run from its start. */
    public static TrainJob whole(String dataFile, Recipe recipe, long seed, int threads, boolean illustrated) {
        return new TrainJob(dataFile, recipe, seed, threads, false, illustrated, recipe.epochs(), null);
    }
}
