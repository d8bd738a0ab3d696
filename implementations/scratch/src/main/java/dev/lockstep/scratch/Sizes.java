package dev.lockstep.scratch;

/** The block sizes, and the rounding that goes with them. */
final class Sizes {
    /** Terms in one block of a sum: the bits of a mask. A block of a panel is at most 32 KB, and stays in L1. */
    static final int DEPTH = Long.SIZE;

    /** Vectors across a panel: as many running sums as it takes to keep two FMA units of latency four busy. */
    static final int PANEL_VECTORS = 8;

    /** The dense kernel's tile. Matrices are padded to whole tiles. */
    static final int TILE_ROWS = 4;

    static final int TILE_VECTORS = 2;

    /** Rows in flight at once. A larger batch sums its gradient over several slabs. */
    static final int SLAB = 256;

    private Sizes() {}

    static int ceilDiv(int value, int divisor) {
        return (value + divisor - 1) / divisor;
    }

    static int roundUp(int value, int multiple) {
        return ceilDiv(value, multiple) * multiple;
    }

    /** Columns stored for this many: whole tiles, and a whole panel where more than half of one is in use. */
    static int padded(int columns, int lanes) {
        int panel = PANEL_VECTORS * lanes;
        return roundUp(columns, columns % panel > panel / 2 ? panel : TILE_VECTORS * lanes);
    }
}
