package dev.lockstep.api;

import java.io.Serializable;

/** An update rule, as PyTorch defines it. Decay applies to biases too. */
public sealed interface Optimizer extends Serializable {
    double weightDecay();

    /** {@code g += weightDecay*p; v = momentum*v + g; p -= lr*v}. */
    record Sgd(double momentum, double weightDecay) implements Optimizer {
        public static final Sgd PLAIN = new Sgd(0, 0);
    }

    /**
     * {@code p -= lr * (m / (1 - BETA1^t)) / (sqrt(v / (1 - BETA2^t)) + EPSILON)}, where {@code t} counts from 1.
     *
     * @param decoupled AdamW, which first does {@code p *= 1 - lr*weightDecay}; Adam does {@code g += weightDecay*p}
     */
    record Adam(double weightDecay, boolean decoupled) implements Optimizer {
        public static final double BETA1 = 0.9;
        public static final double BETA2 = 0.999;
        public static final double EPSILON = 1e-8;
    }
}
