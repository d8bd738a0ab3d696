package dev.lockstep.scratch;

/** What one thread computes with. */
final class Workspace {
    final Kernels kernels;
    final Block block = new Block();

    /** Room for one block of one panel. */
    final int spare;

    /** For each block of a slab's rows, the masks of one block of columns. */
    final long[] columnMasks = new long[Sizes.SLAB];

    private final Arena arena;

    Workspace(Kernels kernels, Arena arena) {
        this.kernels = kernels;
        this.arena = arena;
        spare = arena.reserveNear((long) Sizes.DEPTH * Sizes.PANEL_VECTORS * kernels.lanes());
    }

    float[] floats() {
        return arena.floats();
    }
}
