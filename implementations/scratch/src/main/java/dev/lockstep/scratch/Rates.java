package dev.lockstep.scratch;

import dev.lockstep.api.Optimizer;

/** The scalars of one optimizer step, worked out in double precision as PyTorch does. */
final class Rates {
    static final float BETA1 = (float) Optimizer.Adam.BETA1;
    static final float BETA2 = (float) Optimizer.Adam.BETA2;
    static final float REST1 = (float) (1 - Optimizer.Adam.BETA1);
    static final float REST2 = (float) (1 - Optimizer.Adam.BETA2);
    static final float EPSILON = (float) Optimizer.Adam.EPSILON;

    /** The learning rate; for Adam, over the first moment's bias correction. */
    float step;

    float momentum;

    /** The share of a weight that joins its gradient. */
    float decay;

    /** What AdamW multiplies a weight by. */
    float shrink = 1;

    /** One over the root of the second moment's bias correction. */
    float rootScale;

    /** Sets them for update number {@code steps}, counted from 1. */
    void set(Optimizer optimizer, double learningRate, long steps) {
        step = (float) learningRate;
        decay = (float) optimizer.weightDecay();
        if (optimizer instanceof Optimizer.Sgd sgd) {
            momentum = (float) sgd.momentum();
        } else if (optimizer instanceof Optimizer.Adam adam) {
            step = (float) (learningRate / (1 - power(Optimizer.Adam.BETA1, steps)));
            rootScale = (float) (1 / Math.sqrt(1 - power(Optimizer.Adam.BETA2, steps)));
            if (adam.decoupled()) {
                shrink = (float) (1 - learningRate * adam.weightDecay());
                decay = 0;
            }
        }
    }

    /** By squaring: repeatable, unlike {@code Math.pow}, and quicker than a tiny step, unlike {@code StrictMath}'s. */
    private static double power(double base, long exponent) {
        double result = 1;
        double square = base;
        for (long rest = exponent; rest > 0; rest >>= 1) {
            result *= (rest & 1) == 0 ? 1 : square;
            square *= square;
        }
        return result;
    }
}
