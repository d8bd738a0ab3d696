package dev.lockstep.scratch;

/**
 * The operands of one block of a matrix product, as offsets and steps in the arena. For each {@code r < rows} and
 * {@code c < columns}, a product kernel computes
 *
 * <pre>
 * sum = 0;  for k = 0 .. depth-1:  sum += left[r, k] * right[k, c]
 * target[r, c] = source[r, c] + scale * sum
 * </pre>
 *
 * in that order, so which kernel runs, and on which thread, never shows in the result. The source may be the target.
 * Each thread fills in one instance again and again.
 */
final class Block {
    int rows;
    int depth;
    int columns;
    float scale;

    int left;
    int leftRowStep;
    int leftDepthStep;
    int right;
    int rightStep;
    int source;
    int sourceStep;
    int target;
    int targetStep;

    void shape(int rows, int depth, int columns, float scale) {
        this.rows = rows;
        this.depth = depth;
        this.columns = columns;
        this.scale = scale;
    }

    void left(int offset, int rowStep, int depthStep) {
        left = offset;
        leftRowStep = rowStep;
        leftDepthStep = depthStep;
    }

    void right(int offset, int step) {
        right = offset;
        rightStep = step;
    }

    void source(int offset, int step) {
        source = offset;
        sourceStep = step;
    }

    void target(int offset, int step) {
        target = offset;
        targetStep = step;
    }

    /** The terms that row {@code r} or the next needs. */
    long termsOfPair(long[] masks, int first, int r) {
        return masks[first + r] | masks[first + Math.min(r + 1, rows - 1)];
    }
}
