package dev.lockstep.training;

import dev.lockstep.api.OptimizerState;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** All that a paused run needs to go on with the same bits as an unbroken one. */
public record Checkpoint(
        int epochsDone,
        float[] parameters,
        OptimizerState optimizerState,
        @Nullable Best best) implements Serializable {

    /** The epoch with the lowest validation {@link Metric#cost} so far. */
    public record Best(int epoch, double cost, float[] parameters, int[] confusion) implements Serializable {}
}
