package dev.lockstep.reference.float64;

import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Layer;

/**
 * One kind of layer in float64: its forward pass, its backward pass, and the bounds on what float32 rounding can do to
 * each. Arrays hold a batch as {@code [rows, values]}. The backward methods refer to the latest forward pass.
 */
interface ReferenceLayer {
    static ReferenceLayer of(BuiltLayer built, double[] parameters) {
        return switch (built.layer()) {
            case Layer.Dense _ -> new ReferenceDense(built, parameters);
            case Layer.Relu _ -> new ReferenceActivation.Relu();
            case Layer.Sigmoid _ -> new ReferenceActivation.Sigmoid();
            case Layer.Tanh _ -> new ReferenceActivation.Tanh();
            default -> throw new IllegalArgumentException("The reference has no arithmetic for " + built.layer());
        };
    }

    /** Whether a row's result depends on the other rows, so that a batch cannot go through in slices. */
    boolean mixesRows();

    Bounded forward(Bounded input);

    /** The loss's gradient with respect to the input, from that with respect to the output. */
    Bounded backward(Bounded outputGradient);

    /**
     * Adds these rows' share to the gradient of this layer's tensors.
     *
     * @param batchRows the rows of the whole batch, which set the length of the sum that float32 rounds
     * @param gradient laid out like the model's parameters
     */
    default void addParameterGradient(Bounded outputGradient, int batchRows, Bounded gradient) {}

    /** False if float32 could have overflowed in any pass so far. */
    default boolean inRange() {
        return true;
    }
}
