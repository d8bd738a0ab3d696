package dev.lockstep.reference;

import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;

/**
 * Names one tensor of a training step, such as the gradient of the second layer's bias.
 *
 * @param layer counted from 1 among the layers that have parameters
 */
public record TensorLocation(int layer, Part part, Quantity quantity) implements Serializable {
    public enum Part {
        OUTPUT,
        WEIGHT,
        BIAS;

        static Part of(Tensor tensor) {
            return switch (tensor.role()) {
                case WEIGHT -> WEIGHT;
                case BIAS -> BIAS;
            };
        }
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

    /** The parameter tensor whose values, gradient, moment or update this is. Empty for the model's output. */
    public Optional<Tensor> tensorIn(Model model) {
        return model.trainableLayers().get(layer - 1).parameters().stream()
                .filter(tensor -> Part.of(tensor) == part)
                .findFirst();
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
