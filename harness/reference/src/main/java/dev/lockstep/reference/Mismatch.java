package dev.lockstep.reference;

import java.io.Serializable;
import java.util.List;

/**
 * The first array that differs from the reference.
 *
 * @param pattern how it differs, such as "32 times the reference"
 * @param likelyCause the cause in words; empty where the pattern suggests none
 */
public record Mismatch(
        long step,
        CheckedStep.Kind kind,
        TensorLocation place,
        int wrong,
        int elements,
        Element worst,
        String pattern,
        Cause cause,
        String likelyCause)
        implements Serializable {

    /**
     * The element farthest outside its bound.
     *
     * @param index counted from 0 along each of the tensor's axes, which for logits are the batch's rows and the outputs
     */
    public record Element(List<Integer> index, double expected, double actual, double bound) implements Serializable {}

    /** Such as "step 1, layer 2, bias gradient: 32 times the reference". */
    public String headline() {
        return kind.label(step) + ", " + place.label() + ": " + pattern;
    }
}
