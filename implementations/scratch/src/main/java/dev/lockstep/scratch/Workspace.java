package dev.lockstep.scratch;

/** What one thread computes with. */
final class Workspace {
    /** The share of non-zeros above which skipping the rest gains nothing. */
    private static final float DENSE = 0.9f;

    final Kernels kernels;
    final Block block = new Block();

    /** Room for the gradient of one block of one panel. */
    final int gradient;

    /** For each block of a slab's rows, the masks of one block of columns. */
    final long[] columnMasks = new long[Sizes.SLAB];

    private final Arena arena;
    private final int panelWidth;

    Workspace(Kernels kernels, Arena arena) {
        this.kernels = kernels;
        this.arena = arena;
        panelWidth = Sizes.PANEL_VECTORS * kernels.lanes();
        gradient = arena.reserve((long) Sizes.DEPTH * panelWidth);
    }

    float[] floats() {
        return arena.floats();
    }

    /** Computes {@link #block} with the kernel that suits it. Empty masks stand for no zeros. */
    void multiply(long[] masks, int first) {
        if (masks.length > 0
                && block.columns == panelWidth
                && Bits.count(masks, first, block.rows)
                        <= DENSE * Sizes.roundUp(block.rows, Sizes.TILE_ROWS) * block.depth) {
            kernels.multiplySparse(floats(), block, masks, first);
        } else {
            kernels.multiplyDense(floats(), block);
        }
    }
}
