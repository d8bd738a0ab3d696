package dev.lockstep.scratch;

/**
 * Has the kernels that nearly every network uses compiled, on a few zeros. Until it is compiled, vector code is hundreds
 * of times slower, so real batches are a costly way to get there. It runs beside the loading of the data.
 */
final class WarmUp extends Thread {
    /** Enough for the compiler's thresholds: the worker's lowered ones, and the JVM's own. */
    private static final int FEW_CALLS = 250;

    private static final int MANY_CALLS = 6500;
    private static final int DEPTH = 4;

    /** Two rows alike, then two unlike; and empty ones too, so that the compiled code expects them. */
    private static final long[] MASKS = {0, 0, Bits.lowest(DEPTH), Bits.lowest(DEPTH), 0, 0, 0};

    private static final int ROWS = 4;

    private static final WarmUp ONCE = new WarmUp();

    static {
        ONCE.setDaemon(true);
        ONCE.start();
    }

    private WarmUp() {
        super("scratch-warm-up");
    }

    /** The first call starts it, by initialising this class. */
    static Thread begin() {
        return ONCE;
    }

    @Override
    public void run() {
        Kernels kernels = KernelChoice.BEST;
        int lanes = kernels.lanes();
        float[] m = new float[1 << 10];
        Block block = new Block();
        for (int call = 0; call < FEW_CALLS; call++) {
            block.source(call % 2 * lanes, 0);
            block.shape(ROWS, DEPTH, Sizes.PANEL_VECTORS * lanes, 1);
            kernels.multiply(m, block, MASKS, 0);
            kernels.multiply(m, block, MASKS, MASKS.length - ROWS);
            block.shape(ROWS, DEPTH, lanes, 1);
            kernels.multiply(m, block, MASKS, 0);
            kernels.relu(m, 0, 0, DEPTH * lanes);
            kernels.reluSlope(m, 0, 0, DEPTH * lanes);
        }
        for (int call = 0; call < MANY_CALLS; call++) {
            kernels.nonZeros(m, 0);
        }
    }
}
