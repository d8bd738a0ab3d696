package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.LANES;

/**
 * The kernels on the Vector API. They use only operations that are exactly rounded lane by lane: the API's own
 * {@code EXP} and float reductions give other bits once compiled, so a run would depend on when that happened.
 */
final class VectorKernels implements Kernels {
    private static final boolean HAS_32_REGISTERS = FLOATS.vectorBitSize() == 512;

    /** The multiply-adds that the kernel for pairs does in the time that the other does a hundred. */
    private static final int PAIRS_PAY_UP_TO_PERCENT = 130;

    private static final int SAMPLED_ROWS = 32;

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public String description() {
        return FLOATS.vectorBitSize() + "-bit vectors";
    }

    @Override
    public void multiply(float[] m, Block block, long[] masks, int first) {
        if (block.columns == Sizes.PANEL_VECTORS / 2 * LANES) {
            LanePairs.halfPanel(m, block, masks, first);
        } else if (block.columns != Sizes.PANEL_VECTORS * LANES) {
            multiplyNarrow(m, block);
        } else if (HAS_32_REGISTERS && neighboursAreAlike(block, masks, first)) {
            LanePairs.panel(m, block, masks, first);
        } else {
            LaneProducts.panel(m, block, masks, first);
        }
    }

    private static boolean neighboursAreAlike(Block block, long[] masks, int first) {
        int alone = 0;
        int paired = 0;
        for (int r = first, end = first + Math.min(block.rows, SAMPLED_ROWS) - 1; r < end; r += 2) {
            alone += Long.bitCount(masks[r]) + Long.bitCount(masks[r + 1]);
            paired += 2 * Long.bitCount(masks[r] | masks[r + 1]);
        }
        return 100 * paired < PAIRS_PAY_UP_TO_PERCENT * alone;
    }

    @Override
    public void multiplyNarrow(float[] m, Block block) {
        for (int r = 0; r < block.rows; r += Sizes.TILE_ROWS) {
            for (int c = 0; c < block.columns; c += LANES) {
                LaneProducts.tile(m, block, r, c);
            }
        }
    }

    @Override
    public long nonZeros(float[] m, int at) {
        return LaneBits.nonZeros(m, at);
    }

    @Override
    public void relu(float[] m, int z, int addend, int count) {
        LaneMaps.relu(m, z, addend, count);
    }

    @Override
    public void squash(float[] m, int z, int addend, int count, boolean tanh) {
        LaneBits.squash(m, z, addend, count, tanh);
    }

    @Override
    public void reluSlope(float[] m, int delta, int output, int count) {
        LaneMaps.reluSlope(m, delta, output, count);
    }

    @Override
    public void squashSlope(float[] m, int delta, int output, int count, boolean tanh) {
        LaneMaps.squashSlope(m, delta, output, count, tanh);
    }

    @Override
    public void sgd(float[] m, int weights, int gradient, int velocity, int count, Rates rates) {
        LaneUpdates.sgd(m, weights, gradient, velocity, count, rates);
    }

    @Override
    public void adam(float[] m, int weights, int gradient, int first, int second, int count, Rates rates) {
        LaneUpdates.adam(m, weights, gradient, first, second, count, rates);
    }
}
