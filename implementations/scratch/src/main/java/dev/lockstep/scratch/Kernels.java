package dev.lockstep.scratch;

/**
 * The innermost loops. All operands are offsets into one array, {@code m}; a {@code count} is a multiple of
 * {@link #lanes}. Nothing here checks bounds: callers pass regions that the {@link Arena} gave them.
 */
interface Kernels {
    /** Floats in a vector. */
    int lanes();

    /** What runs, and why if it is not the fastest kind. */
    String description();

    /**
     * Computes a block whose width {@link Sizes#padded} gave, at most a panel. One that is narrower than half a panel may
     * go to {@link #multiplyNarrow}, and any may have its rows rounded up to an even number.
     *
     * @param masks bit {@code k} of {@code masks[first + r]} is set where {@code left[r, k]} is not zero, may be set
     *     where it is, and is clear from {@code depth} on
     */
    void multiply(float[] m, Block block, long[] masks, int first);

    /** Computes a block of whole vectors, zeros and all. It may round the rows up to whole tiles. */
    void multiplyNarrow(float[] m, Block block);

    /** Bit {@code k} is clear where {@code m[at + k]} is +0, for the {@link Sizes#DEPTH} floats from there. */
    long nonZeros(float[] m, int at);

    /** {@code z = max(z + addend, 0)}. */
    void relu(float[] m, int z, int addend, int count);

    /** {@code z = sigmoid(z + addend)}, or {@code tanh} of it. */
    void squash(float[] m, int z, int addend, int count, boolean tanh);

    /** Clears {@code delta} where the ReLU's {@code output} is zero. */
    void reluSlope(float[] m, int delta, int output, int count);

    /** Multiplies {@code delta} by the slope of the sigmoid, or of {@code tanh}, that gave {@code output}. */
    void squashSlope(float[] m, int delta, int output, int count, boolean tanh);

    /** One step of SGD with decay and momentum. Without momentum, {@code velocity} may be the gradient itself. */
    void sgd(float[] m, int weights, int gradient, int velocity, int count, Rates rates);

    /** One step of Adam or AdamW. */
    void adam(float[] m, int weights, int gradient, int first, int second, int count, Rates rates);
}
