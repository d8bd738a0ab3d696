package dev.lockstep.scratch;

/** The rows in flight: a batch, or part of a large one. The calling thread sets it between phases, and all read it. */
final class Slab {
    /** The caller's arrays; the slab is {@code count} of their rows, from {@code start}. */
    int[] rows = new int[0];

    float[] logits = new float[0];
    int start;
    int count;

    /** The rows in the whole batch. */
    int batchRows;

    boolean opensBatch;
    boolean closesBatch;
}
