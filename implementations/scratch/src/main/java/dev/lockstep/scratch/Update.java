package dev.lockstep.scratch;

import dev.lockstep.api.Optimizer;
import java.util.Arrays;

/**
 * One layer's gradient, {@code input^T * delta}, and the optimizer's step, a block at a time while that is in cache.
 * Plain SGD adds the product straight to the weights.
 */
final class Update {
    static final int NONE = -1;

    final DenseLayer layer;

    /** Where the optimizer's moments start, laid out like the weights. */
    final int firstMoment;

    final int secondMoment;

    private final Rates rates;
    private final boolean plain;

    /** The gradient of a batch's slabs so far. */
    private int pending = NONE;

    Update(Arena arena, DenseLayer layer, Optimizer optimizer, Rates rates) {
        this.layer = layer;
        this.rates = rates;
        boolean stateless = optimizer instanceof Optimizer.Sgd sgd && sgd.momentum() == 0;
        plain = stateless && optimizer.weightDecay() == 0;
        firstMoment = stateless ? NONE : arena.reserve(layer.layout.size());
        secondMoment = optimizer instanceof Optimizer.Adam ? arena.reserve(layer.layout.size()) : NONE;
    }

    void allowSeveralSlabs(Arena arena) {
        pending = arena.reserve(layer.layout.size());
    }

    /** Updates the weights of one block of inputs in some panels. */
    void weights(Workspace work, Slab slab, Rows input, int block, int fromPanel, int toPanel) {
        if (input.sparse) {
            for (int first = 0; first < slab.count; first += Sizes.DEPTH) {
                Bits.transpose(input.masks, block * Sizes.SLAB + first, depth(slab, first), work.columnMasks, first);
            }
        } else {
            assumeNoZeros(work, slab, input.depth(block));
        }
        int column = block * Sizes.DEPTH;
        for (int panel = fromPanel; panel < toPanel; panel++) {
            apply(work, slab, panel, input.first + column, input.depth(block), input.at(0, column), input.step);
            if (slab.closesBatch) {
                layer.mirror(work, block, panel);
            }
        }
    }

    void biases(Workspace work, Slab slab) {
        assumeNoZeros(work, slab, 1);
        for (int panel = 0; panel < layer.layout.count(); panel++) {
            apply(work, slab, panel, layer.layout.biasRow(), 1, Arena.IDENTITY, 0);
        }
    }

    private static void assumeNoZeros(Workspace work, Slab slab, int inputs) {
        for (int first = 0; first < slab.count; first += Sizes.DEPTH) {
            Arrays.fill(work.columnMasks, first, first + inputs, Bits.lowest(depth(slab, first)));
        }
    }

    /** How many of the slab's rows the block that starts at this one holds. */
    private static int depth(Slab slab, int first) {
        return Math.min(Sizes.DEPTH, slab.count - first);
    }

    /** For {@code rows} rows of one panel from {@code row}, whose inputs start at {@code input}, {@code step} apart. */
    private void apply(Workspace work, Slab slab, int panel, int row, int rows, int input, int step) {
        int at = layer.layout.at(panel, row);
        int width = layer.layout.width(panel);
        boolean whole = slab.opensBatch && slab.closesBatch;
        boolean fused = plain && whole;
        int sum = fused ? layer.weights + at : whole ? work.spare : pending + at;
        Block block = work.block;
        for (int first = 0; first < slab.count; first += Sizes.DEPTH) {
            boolean fresh = first == 0 && slab.opensBatch && !fused;
            boolean steps = first + Sizes.DEPTH >= slab.count && slab.closesBatch && !fused;
            // The optimizer waits for memory and the product for arithmetic, so they take short turns and overlap.
            int turn = steps ? Sizes.TILE_ROWS : rows;
            block.right(layer.delta.at(first, panel * layer.layout.fullWidth), layer.delta.step);
            for (int r = 0; r < rows; r += turn) {
                block.shape(Math.min(turn, rows - r), depth(slab, first), width, fused ? -rates.step : 1);
                block.left(input + first * step + r, 1, step);
                block.target(sum + r * width, width);
                block.source(fresh ? Arena.ZEROS : block.target, fresh ? 0 : width);
                work.kernels.multiply(work.floats(), block, work.columnMasks, first + r);
                if (steps) {
                    step(work, at + r * width, block.target, block.rows * width);
                }
            }
        }
    }

    private void step(Workspace work, int at, int gradient, int count) {
        float[] m = work.floats();
        if (secondMoment != NONE) {
            work.kernels.adam(m, layer.weights + at, gradient, firstMoment + at, secondMoment + at, count, rates);
        } else {
            int velocity = firstMoment == NONE ? gradient : firstMoment + at;
            work.kernels.sgd(m, layer.weights + at, gradient, velocity, count, rates);
        }
    }
}
