package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.bounded;
import static dev.lockstep.scratch.Vectors.scalar;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/**
 * The product kernels that take two rows at once, over the terms that either needs. Each load then serves two
 * multiply-adds. An odd last row is paired with the padding after it.
 *
 * <p>They call the Vector API directly where they can: late in a method this large, the compiler inlines nothing else.
 */
final class LanePairs {
    private LanePairs() {}

    /** For eight vectors. Its sixteen running sums need a machine with 32 registers. */
    static void panel(float[] m, Block block, long[] masks, int first) {
        int leftStep = block.leftDepthStep;
        int panel = block.right;
        int rightStep = block.rightStep;
        for (int r = 0; r < block.rows; r += 2) {
            long terms = block.termsOfPair(masks, first, r);
            if (terms == 0 && block.source == block.target) {
                continue;
            }
            int left = block.left + r * block.leftRowStep;
            int rowStep = block.leftRowStep;
            FloatVector upper0 = FloatVector.zero(FLOATS);
            FloatVector upper1 = FloatVector.zero(FLOATS);
            FloatVector upper2 = FloatVector.zero(FLOATS);
            FloatVector upper3 = FloatVector.zero(FLOATS);
            FloatVector upper4 = FloatVector.zero(FLOATS);
            FloatVector upper5 = FloatVector.zero(FLOATS);
            FloatVector upper6 = FloatVector.zero(FLOATS);
            FloatVector upper7 = FloatVector.zero(FLOATS);
            FloatVector lower0 = FloatVector.zero(FLOATS);
            FloatVector lower1 = FloatVector.zero(FLOATS);
            FloatVector lower2 = FloatVector.zero(FLOATS);
            FloatVector lower3 = FloatVector.zero(FLOATS);
            FloatVector lower4 = FloatVector.zero(FLOATS);
            FloatVector lower5 = FloatVector.zero(FLOATS);
            FloatVector lower6 = FloatVector.zero(FLOATS);
            FloatVector lower7 = FloatVector.zero(FLOATS);
            for (int n = Long.bitCount(terms); n > 0; n--) {
                int k = Long.numberOfTrailingZeros(terms);
                terms &= terms - 1;
                FloatVector x = scalar(m, left + k * leftStep);
                FloatVector y = scalar(m, left + k * leftStep + rowStep);
                int right = bounded(panel + k * rightStep);
                FloatVector w = fromArray(FLOATS, m, right);
                upper0 = x.fma(w, upper0);
                lower0 = y.fma(w, lower0);
                w = fromArray(FLOATS, m, right + LANES);
                upper1 = x.fma(w, upper1);
                lower1 = y.fma(w, lower1);
                w = fromArray(FLOATS, m, right + 2 * LANES);
                upper2 = x.fma(w, upper2);
                lower2 = y.fma(w, lower2);
                w = fromArray(FLOATS, m, right + 3 * LANES);
                upper3 = x.fma(w, upper3);
                lower3 = y.fma(w, lower3);
                w = fromArray(FLOATS, m, right + 4 * LANES);
                upper4 = x.fma(w, upper4);
                lower4 = y.fma(w, lower4);
                w = fromArray(FLOATS, m, right + 5 * LANES);
                upper5 = x.fma(w, upper5);
                lower5 = y.fma(w, lower5);
                w = fromArray(FLOATS, m, right + 6 * LANES);
                upper6 = x.fma(w, upper6);
                lower6 = y.fma(w, lower6);
                w = fromArray(FLOATS, m, right + 7 * LANES);
                upper7 = x.fma(w, upper7);
                lower7 = y.fma(w, lower7);
            }
            FloatVector scale = FloatVector.broadcast(FLOATS, block.scale);
            int source = (block.source + r * block.sourceStep) & Arena.MAX_OFFSET;
            int target = (block.target + r * block.targetStep) & Arena.MAX_OFFSET;
            upper0.fma(scale, fromArray(FLOATS, m, source)).intoArray(m, target);
            upper1.fma(scale, fromArray(FLOATS, m, source + LANES)).intoArray(m, target + LANES);
            upper2.fma(scale, fromArray(FLOATS, m, source + 2 * LANES)).intoArray(m, target + 2 * LANES);
            upper3.fma(scale, fromArray(FLOATS, m, source + 3 * LANES)).intoArray(m, target + 3 * LANES);
            upper4.fma(scale, fromArray(FLOATS, m, source + 4 * LANES)).intoArray(m, target + 4 * LANES);
            upper5.fma(scale, fromArray(FLOATS, m, source + 5 * LANES)).intoArray(m, target + 5 * LANES);
            upper6.fma(scale, fromArray(FLOATS, m, source + 6 * LANES)).intoArray(m, target + 6 * LANES);
            upper7.fma(scale, fromArray(FLOATS, m, source + 7 * LANES)).intoArray(m, target + 7 * LANES);
            source = (source + block.sourceStep) & Arena.MAX_OFFSET;
            target = (target + block.targetStep) & Arena.MAX_OFFSET;
            lower0.fma(scale, fromArray(FLOATS, m, source)).intoArray(m, target);
            lower1.fma(scale, fromArray(FLOATS, m, source + LANES)).intoArray(m, target + LANES);
            lower2.fma(scale, fromArray(FLOATS, m, source + 2 * LANES)).intoArray(m, target + 2 * LANES);
            lower3.fma(scale, fromArray(FLOATS, m, source + 3 * LANES)).intoArray(m, target + 3 * LANES);
            lower4.fma(scale, fromArray(FLOATS, m, source + 4 * LANES)).intoArray(m, target + 4 * LANES);
            lower5.fma(scale, fromArray(FLOATS, m, source + 5 * LANES)).intoArray(m, target + 5 * LANES);
            lower6.fma(scale, fromArray(FLOATS, m, source + 6 * LANES)).intoArray(m, target + 6 * LANES);
            lower7.fma(scale, fromArray(FLOATS, m, source + 7 * LANES)).intoArray(m, target + 7 * LANES);
        }
    }

    /** For four vectors, where one row alone has too few sums to keep the processor busy. */
    static void halfPanel(float[] m, Block block, long[] masks, int first) {
        int leftStep = block.leftDepthStep;
        int panel = block.right;
        int rightStep = block.rightStep;
        for (int r = 0; r < block.rows; r += 2) {
            long terms = block.termsOfPair(masks, first, r);
            if (terms == 0 && block.source == block.target) {
                continue;
            }
            int left = block.left + r * block.leftRowStep;
            int rowStep = block.leftRowStep;
            FloatVector upper0 = FloatVector.zero(FLOATS);
            FloatVector upper1 = FloatVector.zero(FLOATS);
            FloatVector upper2 = FloatVector.zero(FLOATS);
            FloatVector upper3 = FloatVector.zero(FLOATS);
            FloatVector lower0 = FloatVector.zero(FLOATS);
            FloatVector lower1 = FloatVector.zero(FLOATS);
            FloatVector lower2 = FloatVector.zero(FLOATS);
            FloatVector lower3 = FloatVector.zero(FLOATS);
            for (int n = Long.bitCount(terms); n > 0; n--) {
                int k = Long.numberOfTrailingZeros(terms);
                terms &= terms - 1;
                FloatVector x = scalar(m, left + k * leftStep);
                FloatVector y = scalar(m, left + k * leftStep + rowStep);
                int right = bounded(panel + k * rightStep);
                FloatVector w = fromArray(FLOATS, m, right);
                upper0 = x.fma(w, upper0);
                lower0 = y.fma(w, lower0);
                w = fromArray(FLOATS, m, right + LANES);
                upper1 = x.fma(w, upper1);
                lower1 = y.fma(w, lower1);
                w = fromArray(FLOATS, m, right + 2 * LANES);
                upper2 = x.fma(w, upper2);
                lower2 = y.fma(w, lower2);
                w = fromArray(FLOATS, m, right + 3 * LANES);
                upper3 = x.fma(w, upper3);
                lower3 = y.fma(w, lower3);
            }
            FloatVector scale = FloatVector.broadcast(FLOATS, block.scale);
            int source = (block.source + r * block.sourceStep) & Arena.MAX_OFFSET;
            int target = (block.target + r * block.targetStep) & Arena.MAX_OFFSET;
            upper0.fma(scale, fromArray(FLOATS, m, source)).intoArray(m, target);
            upper1.fma(scale, fromArray(FLOATS, m, source + LANES)).intoArray(m, target + LANES);
            upper2.fma(scale, fromArray(FLOATS, m, source + 2 * LANES)).intoArray(m, target + 2 * LANES);
            upper3.fma(scale, fromArray(FLOATS, m, source + 3 * LANES)).intoArray(m, target + 3 * LANES);
            source = (source + block.sourceStep) & Arena.MAX_OFFSET;
            target = (target + block.targetStep) & Arena.MAX_OFFSET;
            lower0.fma(scale, fromArray(FLOATS, m, source)).intoArray(m, target);
            lower1.fma(scale, fromArray(FLOATS, m, source + LANES)).intoArray(m, target + LANES);
            lower2.fma(scale, fromArray(FLOATS, m, source + 2 * LANES)).intoArray(m, target + 2 * LANES);
            lower3.fma(scale, fromArray(FLOATS, m, source + 3 * LANES)).intoArray(m, target + 3 * LANES);
        }
    }
}
