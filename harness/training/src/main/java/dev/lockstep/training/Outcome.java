package dev.lockstep.training;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, and the model that it leaves.
 *
 * @param keptEpoch the epoch that {@code parameters}, {@code confusion} and {@code mistakes} describe
 * @param confusion test rows counted as {@code [actual, predicted]}, row-major
 * @param mistakes the most confident errors on the test split; only for an illustrated job
 * @param frames the model as training went; only for an illustrated job on two-feature data
 * @param peakMemoryBytes the worker's peak resident memory so far; 0 where the system does not tell
 * @param checkpoint present when the run is {@link Ending#PAUSED}
 */
public record Outcome(
        Ending ending,
        int keptEpoch,
        float[] parameters,
        int[] confusion,
        List<Mistake> mistakes,
        List<Frame> frames,
        long peakMemoryBytes,
        @Nullable Checkpoint checkpoint)
        implements Serializable {

    public Outcome withoutWeights() {
        return new Outcome(ending, keptEpoch, new float[0], confusion, mistakes, frames, peakMemoryBytes, checkpoint);
    }

    public enum Ending {
        ALL_EPOCHS,
        /** The perceptron went a whole epoch without an update. */
        SEPARATED,
        OUT_OF_PATIENCE,
        DIVERGED,
        /** The job's last epoch came before the recipe's. */
        PAUSED
    }

    /**
     * A misclassified row.
     *
     * @param testRow counted from 0 within the test split
     * @param pixels unsigned grey levels, or empty where rows are not images
     */
    public record Mistake(int testRow, int actual, int predicted, double confidence, byte[] pixels)
            implements Serializable {}

    /**
     * The model at one moment: after an update for the perceptron, else after an epoch.
     *
     * @param epoch 0 for the initial model
     * @param row the training row that caused a one-row perceptron update, else -1
     */
    public record Frame(int epoch, int row, float[] parameters) implements Serializable {}
}
