package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.bounded;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.load;
import static dev.lockstep.scratch.Vectors.scalar;

import jdk.incubator.vector.FloatVector;

/**
 * The product kernels. None keeps more than eight running sums, so they fit a machine with sixteen registers. Vectors
 * stay in registers only as local variables, hence the repetition. Loops are counted, which spares a safepoint poll.
 */
final class LaneProducts {
    private LaneProducts() {}

    /** Each row's non-zeros times a panel of eight vectors. */
    static void panel(float[] m, Block block, long[] masks, int first) {
        int leftStep = block.leftDepthStep;
        int panel = block.right;
        int rightStep = block.rightStep;
        int left = block.left;
        int source = block.source;
        int target = block.target;
        int end = first + block.rows;
        for (int r = first;
                r < end;
                r++, left += block.leftRowStep, source += block.sourceStep, target += block.targetStep) {
            long terms = masks[r];
            if (terms == 0 && source == target) {
                continue;
            }
            FloatVector sum0 = FloatVector.zero(FLOATS);
            FloatVector sum1 = FloatVector.zero(FLOATS);
            FloatVector sum2 = FloatVector.zero(FLOATS);
            FloatVector sum3 = FloatVector.zero(FLOATS);
            FloatVector sum4 = FloatVector.zero(FLOATS);
            FloatVector sum5 = FloatVector.zero(FLOATS);
            FloatVector sum6 = FloatVector.zero(FLOATS);
            FloatVector sum7 = FloatVector.zero(FLOATS);
            for (int n = Long.bitCount(terms); n > 0; n--) {
                int k = Long.numberOfTrailingZeros(terms);
                terms &= terms - 1;
                FloatVector x = scalar(m, left + k * leftStep);
                int right = bounded(panel + k * rightStep);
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
            sum0.fma(scale, load(m, bounded(source))).intoArray(m, bounded(target));
            sum1.fma(scale, load(m, bounded(source) + LANES)).intoArray(m, bounded(target) + LANES);
            sum2.fma(scale, load(m, bounded(source) + 2 * LANES)).intoArray(m, bounded(target) + 2 * LANES);
            sum3.fma(scale, load(m, bounded(source) + 3 * LANES)).intoArray(m, bounded(target) + 3 * LANES);
            sum4.fma(scale, load(m, bounded(source) + 4 * LANES)).intoArray(m, bounded(target) + 4 * LANES);
            sum5.fma(scale, load(m, bounded(source) + 5 * LANES)).intoArray(m, bounded(target) + 5 * LANES);
            sum6.fma(scale, load(m, bounded(source) + 6 * LANES)).intoArray(m, bounded(target) + 6 * LANES);
            sum7.fma(scale, load(m, bounded(source) + 7 * LANES)).intoArray(m, bounded(target) + 7 * LANES);
        }
    }

    /** The eight rows from {@code r}, zeros and all, times the one vector at column {@code c}. */
    static void tile(float[] m, Block block, int r, int c) {
        FloatVector sum0 = FloatVector.zero(FLOATS);
        FloatVector sum1 = FloatVector.zero(FLOATS);
        FloatVector sum2 = FloatVector.zero(FLOATS);
        FloatVector sum3 = FloatVector.zero(FLOATS);
        FloatVector sum4 = FloatVector.zero(FLOATS);
        FloatVector sum5 = FloatVector.zero(FLOATS);
        FloatVector sum6 = FloatVector.zero(FLOATS);
        FloatVector sum7 = FloatVector.zero(FLOATS);
        int rowStep = block.leftRowStep;
        int left = block.left + r * rowStep;
        int right = block.right + c;
        for (int n = block.depth; n > 0; n--, left += block.leftDepthStep, right += block.rightStep) {
            FloatVector y = load(m, right);
            sum0 = scalar(m, left).fma(y, sum0);
            sum1 = scalar(m, left + rowStep).fma(y, sum1);
            sum2 = scalar(m, left + 2 * rowStep).fma(y, sum2);
            sum3 = scalar(m, left + 3 * rowStep).fma(y, sum3);
            sum4 = scalar(m, left + 4 * rowStep).fma(y, sum4);
            sum5 = scalar(m, left + 5 * rowStep).fma(y, sum5);
            sum6 = scalar(m, left + 6 * rowStep).fma(y, sum6);
            sum7 = scalar(m, left + 7 * rowStep).fma(y, sum7);
        }
        FloatVector scale = broadcast(block.scale);
        int source = block.source + r * block.sourceStep + c;
        int target = block.target + r * block.targetStep + c;
        sum0.fma(scale, load(m, source)).intoArray(m, target);
        sum1.fma(scale, load(m, source + block.sourceStep)).intoArray(m, target + block.targetStep);
        sum2.fma(scale, load(m, source + 2 * block.sourceStep)).intoArray(m, target + 2 * block.targetStep);
        sum3.fma(scale, load(m, source + 3 * block.sourceStep)).intoArray(m, target + 3 * block.targetStep);
        sum4.fma(scale, load(m, source + 4 * block.sourceStep)).intoArray(m, target + 4 * block.targetStep);
        sum5.fma(scale, load(m, source + 5 * block.sourceStep)).intoArray(m, target + 5 * block.targetStep);
        sum6.fma(scale, load(m, source + 6 * block.sourceStep)).intoArray(m, target + 6 * block.targetStep);
        sum7.fma(scale, load(m, source + 7 * block.sourceStep)).intoArray(m, target + 7 * block.targetStep);
    }
}
