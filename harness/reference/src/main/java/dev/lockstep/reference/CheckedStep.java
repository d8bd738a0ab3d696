package dev.lockstep.reference;

import java.io.Serializable;
import java.util.List;

/**
 * One step that was compared with the reference.
 *
 * @param step counted from 1 through the whole training
 * @param loss the mean loss of the trainer's logits
 */
public record CheckedStep(long step, Kind kind, int rows, double referenceLoss, double loss, List<Deviation> deviations)
        implements Serializable {

    public enum Kind {
        WHOLE_BATCH,
        SHORT_BATCH,
        /** Taken again, in one call together with the one or two steps before it. */
        SHARED_CALL,
        /** The first step again, on a few rows, with the output biases raised to 800 and more. */
        LARGE_LOGITS;

        /** Such as "step 235 (the short last batch)". */
        public String label(long step) {
            return "step " + step
                    + switch (this) {
                        case WHOLE_BATCH -> "";
                        case SHORT_BATCH -> " (the short last batch)";
                        case SHARED_CALL -> " (last batch of a longer call)";
                        case LARGE_LOGITS -> " (with large output biases)";
                    };
        }
    }

    /**
     * How far one array is from the reference.
     *
     * @param wrong the elements that lie outside their bounds
     * @param largestError the largest absolute difference
     * @param boundShare the largest difference as a share of its element's bound; above 1 is wrong
     */
    public record Deviation(TensorLocation place, int elements, int wrong, double largestError, double boundShare)
            implements Serializable {}

    public String label() {
        return kind.label(step);
    }
}
