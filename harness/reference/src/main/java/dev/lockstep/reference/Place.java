package dev.lockstep.reference;

import java.io.Serializable;
import java.util.Locale;

/**
 * One array of numbers in a training step.
 *
 * @param layer counted from 1, as people count them
 */
public record Place(int layer, Part part, Quantity quantity) implements Serializable {
    public enum Part {
        OUTPUT,
        WEIGHT,
        BIAS
    }

    /** In the order in which a step computes them. */
    public enum Quantity {
        /** The parameters that a new trainer reports. */
        INITIAL_VALUE,
        /** What {@code train} reports. */
        LOGITS,
        /** The logits that {@code predict} reports. */
        PREDICTION,
        GRADIENT,
        /** Adam's {@code m}, or the velocity of SGD with momentum. */
        FIRST_MOMENT,
        SECOND_MOMENT,
        /** The parameters after the step less those before it. */
        UPDATE
    }

    /** Such as "bias gradient". */
    public String name() {
        String name = part == Part.OUTPUT ? quantity.name() : part + " " + quantity;
        return name.toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Such as "layer 2, bias gradient". */
    public String label() {
        return "layer " + layer + ", " + name();
    }
}
