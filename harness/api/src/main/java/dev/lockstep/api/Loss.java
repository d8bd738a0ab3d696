package dev.lockstep.api;

/** Either loss is averaged over the rows really in the batch. */
public enum Loss {
    /** Softmax cross-entropy by log-sum-exp, never clipped. */
    CROSS_ENTROPY,
    /**
     * {@code max(0, -y*o)} on one output {@code o}, where class 0 is {@code y = -1} and class 1 is {@code y = +1}. A row
     * with {@code y*o <= 0} has gradient {@code -y}.
     */
    PERCEPTRON
}
