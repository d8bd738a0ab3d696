package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.bounded;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.load;

import jdk.incubator.vector.FloatVector;

/** The product kernels. Each keeps eight running sums in registers, and so fits a machine that has sixteen. */
final class VectorProducts {
    private VectorProducts() {}

    /** One row's non-zeros times a whole panel. */
    static void sparse(float[] m, Block block, long[] masks, int first) {
        for (int r = 0; r < block.rows; r++) {
            long terms = masks[first + r];
            if (terms == 0 && block.source == block.target) {
                continue;
            }
            int left = block.left + r * block.leftRowStep;
            FloatVector sum0 = FloatVector.zero(FLOATS);
            FloatVector sum1 = FloatVector.zero(FLOATS);
            FloatVector sum2 = FloatVector.zero(FLOATS);
            FloatVector sum3 = FloatVector.zero(FLOATS);
            FloatVector sum4 = FloatVector.zero(FLOATS);
            FloatVector sum5 = FloatVector.zero(FLOATS);
            FloatVector sum6 = FloatVector.zero(FLOATS);
            FloatVector sum7 = FloatVector.zero(FLOATS);
            for (; terms != 0; terms &= terms - 1) {
                int k = Long.numberOfTrailingZeros(terms);
                FloatVector x = broadcast(m[left + k * block.leftDepthStep]);
                int right = bounded(block.right + k * block.rightStep);
                sum0 = x.fma(load(m, right), sum0);
                sum1 = x.fma(load(m, right + LANES), sum1);
                sum2 = x.fma(load(m, right + 2 * LANES), sum2);
                sum3 = x.fma(load(m, right + 3 * LANES), sum3);
                sum4 = x.fma(load(m, right + 4 * LANES), sum4);
                sum5 = x.fma(load(m, right + 5 * LANES), sum5);
                sum6 = x.fma(load(m, right + 6 * LANES), sum6);
                sum7 = x.fma(load(m, right + 7 * LANES), sum7);
            }
            FloatVector scale = broadcast(block.scale);
            int source = bounded(block.source + r * block.sourceStep);
            int target = bounded(block.target + r * block.targetStep);
            sum0.fma(scale, load(m, source)).intoArray(m, target);
            sum1.fma(scale, load(m, source + LANES)).intoArray(m, target + LANES);
            sum2.fma(scale, load(m, source + 2 * LANES)).intoArray(m, target + 2 * LANES);
            sum3.fma(scale, load(m, source + 3 * LANES)).intoArray(m, target + 3 * LANES);
            sum4.fma(scale, load(m, source + 4 * LANES)).intoArray(m, target + 4 * LANES);
            sum5.fma(scale, load(m, source + 5 * LANES)).intoArray(m, target + 5 * LANES);
            sum6.fma(scale, load(m, source + 6 * LANES)).intoArray(m, target + 6 * LANES);
            sum7.fma(scale, load(m, source + 7 * LANES)).intoArray(m, target + 7 * LANES);
        }
    }

    /** One tile: the four rows from {@code r} by the two vectors from column {@code c}. */
    static void dense(float[] m, Block block, int r, int c) {
        FloatVector sum00 = FloatVector.zero(FLOATS);
        FloatVector sum01 = FloatVector.zero(FLOATS);
        FloatVector sum10 = FloatVector.zero(FLOATS);
        FloatVector sum11 = FloatVector.zero(FLOATS);
        FloatVector sum20 = FloatVector.zero(FLOATS);
        FloatVector sum21 = FloatVector.zero(FLOATS);
        FloatVector sum30 = FloatVector.zero(FLOATS);
        FloatVector sum31 = FloatVector.zero(FLOATS);
        int rowStep = block.leftRowStep;
        int left = block.left + r * rowStep;
        int right = block.right + c;
        for (int k = 0; k < block.depth; k++, left += block.leftDepthStep, right += block.rightStep) {
            FloatVector right0 = load(m, bounded(right));
            FloatVector right1 = load(m, bounded(right) + LANES);
            FloatVector x0 = broadcast(m[left]);
            sum00 = x0.fma(right0, sum00);
            sum01 = x0.fma(right1, sum01);
            FloatVector x1 = broadcast(m[left + rowStep]);
            sum10 = x1.fma(right0, sum10);
            sum11 = x1.fma(right1, sum11);
            FloatVector x2 = broadcast(m[left + 2 * rowStep]);
            sum20 = x2.fma(right0, sum20);
            sum21 = x2.fma(right1, sum21);
            FloatVector x3 = broadcast(m[left + 3 * rowStep]);
            sum30 = x3.fma(right0, sum30);
            sum31 = x3.fma(right1, sum31);
        }
        FloatVector scale = broadcast(block.scale);
        int source = block.source + r * block.sourceStep + c;
        int target = block.target + r * block.targetStep + c;
        sum00.fma(scale, load(m, source)).intoArray(m, target);
        sum01.fma(scale, load(m, source + LANES)).intoArray(m, target + LANES);
        source += block.sourceStep;
        target += block.targetStep;
        sum10.fma(scale, load(m, source)).intoArray(m, target);
        sum11.fma(scale, load(m, source + LANES)).intoArray(m, target + LANES);
        source += block.sourceStep;
        target += block.targetStep;
        sum20.fma(scale, load(m, source)).intoArray(m, target);
        sum21.fma(scale, load(m, source + LANES)).intoArray(m, target + LANES);
        source += block.sourceStep;
        target += block.targetStep;
        sum30.fma(scale, load(m, source)).intoArray(m, target);
        sum31.fma(scale, load(m, source + LANES)).intoArray(m, target + LANES);
    }
}
