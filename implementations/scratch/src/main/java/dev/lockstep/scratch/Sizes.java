package dev.lockstep.scratch;

/** The block sizes, and the rounding that goes with them. */
final class Sizes {
    /** Terms in one block of a sum: the bits of a mask. A block of a panel is at most 32 KB, and stays in L1. */
    static final int DEPTH = Long.SIZE;

    /** Vectors across a panel: as many running sums as it takes to keep two FMA units of latency four busy. */
    static final int PANEL_VECTORS = 8;

    /** Rows that the kernel for narrow matrices takes at once. Matrices are padded to whole tiles. */
    static final int TILE_ROWS = 8;

    /** Rows in flight at once. A larger batch sums its gradient over several slabs. */
    static final int SLAB = 256;

    private Sizes() {}

    static int ceilDiv(int value, int divisor) {
        return (value + divisor - 1) / divisor;
    }

    static int roundUp(int value, int multiple) {
        return ceilDiv(value, multiple) * multiple;
    }

    /** Columns stored for this many: whole panels, then one, two, four or eight vectors. */
    static int padded(int columns, int lanes) {
        int vectors = ceilDiv(columns, lanes);
        int rest = vectors % PANEL_VECTORS;
        return (vectors - rest + (rest <= 2 ? rest : roundUp(rest, PANEL_VECTORS / 2))) * lanes;
    }

    /** Whether a product with this many columns has a kernel that skips zeros. */
    static boolean skipsZeros(int columns, int lanes) {
        return padded(columns, lanes) >= PANEL_VECTORS / 2 * lanes;
    }
}
