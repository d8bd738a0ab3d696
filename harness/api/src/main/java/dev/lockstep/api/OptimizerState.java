package dev.lockstep.api;

import java.io.Serializable;

/**
 * What an optimizer remembers between steps. An array is laid out like the parameters, or is empty where the optimizer
 * has no use for it.
 *
 * @param steps updates made so far; only Adam needs it, and SGD may report 0
 * @param firstMoment Adam's {@code m}, or the velocity of SGD with momentum
 * @param secondMoment Adam's {@code v}
 */
public record OptimizerState(long steps, float[] firstMoment, float[] secondMoment) implements Serializable {
    public static final OptimizerState NONE = new OptimizerState(0, new float[0], new float[0]);

    /** The state before the first step. */
    public static OptimizerState initial(Optimizer optimizer, int parameterCount) {
        if (optimizer instanceof Optimizer.Sgd sgd) {
            return sgd.momentum() == 0 ? NONE : new OptimizerState(0, new float[parameterCount], new float[0]);
        }
        return new OptimizerState(0, new float[parameterCount], new float[parameterCount]);
    }
}
