package dev.lockstep.scratch;

/**
 * {@code target = left * weights + biases}, over the rows of the weights that {@code left} has columns for.
 *
 * @param weights where the matrix with this {@code layout} starts
 * @param biased whether the sum starts from the biases or from zero
 */
record Product(Rows left, Panels layout, int weights, boolean biased, Rows target) {
    void computeAll(Workspace work, int fromRow, int toRow) {
        for (int panel = 0; panel < layout.count(); panel++) {
            compute(work, panel, fromRow, toRow);
        }
    }

    /** Computes one panel for some rows. One block of weights stays in L1 while the rows pass over it. */
    void compute(Workspace work, int panel, int fromRow, int toRow) {
        Block block = work.block;
        int width = layout.width(panel);
        block.source(biased ? weights + layout.at(panel, layout.biasRow()) : Arena.ZEROS, 0);
        block.target(target.at(fromRow, panel * layout.fullWidth), target.step);
        for (int index = 0; index < left.blocks(); index++) {
            block.shape(toRow - fromRow, left.depth(index), width, 1);
            block.left(left.at(fromRow, index * Sizes.DEPTH), left.step, 1);
            block.right(weights + layout.at(panel, left.first + index * Sizes.DEPTH), width);
            work.kernels.multiply(work.floats(), block, left.masks, index * Sizes.SLAB + fromRow);
            block.source(block.target, block.targetStep);
        }
    }
}
