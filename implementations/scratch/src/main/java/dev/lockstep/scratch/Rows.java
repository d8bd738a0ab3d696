package dev.lockstep.scratch;

import java.util.Arrays;

/** A slab's values at one layer, or their gradients: {@code [SLAB, columns]} row-major in the arena. */
final class Rows {
    /** Which of the layer's values the first column is: not 0 only in the second of the {@link Halves}. */
    final int first;

    final int columns;

    /** The columns with their padding. */
    final int padded;

    /** An odd number of cache lines, so that a column spreads over all the cache's sets. */
    final int step;

    /** {@code [block of columns, SLAB]}: which values are not zero. Where zeros are not looked for, all of them. */
    final long[] masks;

    final boolean sparse;

    private final int offset;

    Rows(Arena arena, int first, int columns, int lanes, boolean sparse) {
        this.first = first;
        this.columns = columns;
        this.sparse = sparse;
        padded = Sizes.padded(columns, lanes);
        step = (Sizes.ceilDiv(padded, Arena.LINE) | 1) * Arena.LINE;
        // The last row's last mask reads a whole block.
        offset = arena.reserveNear((long) Sizes.SLAB * step + Sizes.DEPTH);
        masks = new long[blocks() * Sizes.SLAB];
        for (int block = 0; block < blocks(); block++) {
            Arrays.fill(masks, block * Sizes.SLAB, (block + 1) * Sizes.SLAB, Bits.lowest(depth(block)));
        }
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

    /** Brings the masks of these rows up to date. */
    void findNonZeros(Workspace work, int fromRow, int toRow) {
        float[] m = work.floats();
        for (int row = fromRow; sparse && row < toRow; row++) {
            for (int block = 0; block < blocks(); block++) {
                masks[block * Sizes.SLAB + row] =
                        work.kernels.nonZeros(m, at(row, block * Sizes.DEPTH)) & Bits.lowest(depth(block));
            }
        }
    }
}
