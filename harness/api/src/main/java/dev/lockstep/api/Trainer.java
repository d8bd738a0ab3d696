package dev.lockstep.api;

/**
 * One network in training, called from one thread at a time. It never reads a clock, a file or a random source. Arrays
 * that cross this interface stay the caller's: a trainer copies what it keeps and what it returns.
 */
public interface Trainer extends AutoCloseable {
    /**
     * Makes one update for each {@code batchSize} rows in turn, the short last batch included.
     *
     * @param rows indices into the data set, in training order
     * @param logits {@code [rows.length, outputs]}, to be filled with each batch's outputs from before its update
     */
    void train(int[] rows, int batchSize, double learningRate, float[] logits);

    /** Fills {@code logits}, {@code [rows.length, outputs]}, and changes nothing. */
    void predict(int[] rows, float[] logits);

    /** Laid out as {@link Network} describes. */
    float[] parameters();

    void setParameters(float[] parameters);

    /** A trainer that supports neither momentum nor Adam can leave this and its setter alone. */
    default OptimizerState optimizerState() {
        return OptimizerState.NONE;
    }

    default void setOptimizerState(OptimizerState state) {}

    /** Which of its code paths runs on this machine, such as "512-bit vectors"; kept with the run. */
    default String codePath() {
        return "";
    }

    @Override
    default void close() {}
}
