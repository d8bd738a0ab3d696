package dev.lockstep.scratch;

/** A slab's values at one layer, or their gradients: {@code [SLAB, columns]} row-major in the arena. */
final class Rows {
    final int columns;

    /** The columns with their padding. */
    final int padded;

    /** An odd number of cache lines, so that a column spreads over all the cache's sets. */
    final int step;

    /** {@code [block of columns, SLAB]}: which values are not zero. Empty where zeros are not worth looking for. */
    final long[] masks;

    private final int offset;

    Rows(Arena arena, int columns, int lanes, boolean sparse) {
        this.columns = columns;
        padded = Sizes.padded(columns, lanes);
        step = (Sizes.ceilDiv(padded, Arena.LINE) | 1) * Arena.LINE;
        // The last row's last mask reads a whole block.
        offset = arena.reserve((long) Sizes.SLAB * step + Sizes.DEPTH);
        masks = new long[sparse ? blocks() * Sizes.SLAB : 0];
    }

    int at(int row, int column) {
        return offset + row * step + column;
    }

    int blocks() {
        return Sizes.ceilDiv(columns, Sizes.DEPTH);
    }

    /** The columns in this block. */
    int depth(int block) {
        return Math.min(Sizes.DEPTH, columns - block * Sizes.DEPTH);
    }

    boolean sparse() {
        return masks.length > 0;
    }

    /** Brings the masks of these rows and blocks up to date. */
    void findNonZeros(Workspace work, int fromRow, int toRow, int fromBlock, int toBlock) {
        for (int block = fromBlock; sparse() && block < toBlock; block++) {
            long inside = Bits.lowest(depth(block));
            for (int row = fromRow; row < toRow; row++) {
                masks[block * Sizes.SLAB + row] =
                        work.kernels.nonZeros(work.floats(), at(row, block * Sizes.DEPTH)) & inside;
            }
        }
    }
}
