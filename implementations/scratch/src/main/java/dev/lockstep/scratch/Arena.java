package dev.lockstep.scratch;

import java.util.Arrays;

/**
 * One array that holds all of a trainer's floats, handed out in regions that start on cache lines. A vector load that
 * straddles two lines costs as much as two.
 *
 * <p>The worker's options start every object on a cache line, and an array's floats follow its header. Under other
 * options the results are the same and the kernels are slower.
 */
final class Arena {
    /** Floats in a cache line. */
    static final int LINE = 16;

    /** Every offset fits this mask. */
    static final int MAX_OFFSET = (1 << 30) - 1;

    private static final int HEADER = 4;

    /** Zeros, for a sum to start from. Never written. */
    static final int ZEROS = LINE - HEADER;

    /** The identity matrix of a cache line's side. Its first element is the input that a bias is the weight of. */
    static final int IDENTITY = ZEROS + Sizes.PANEL_VECTORS * LINE;

    private float[] floats = new float[0];
    private int end = IDENTITY + LINE * LINE;
    private int nearEnd = end;

    /** The offset of a new region of zeros, which exists after the next {@link #commit}. */
    int reserve(long count) {
        long next = end + Math.floorDiv(count + LINE - 1, LINE) * LINE;
        if (next > MAX_OFFSET) {
            throw new IllegalArgumentException("The network is too large: scratch holds at most 4 GB for one trainer");
        }
        int start = end;
        end = (int) next;
        return start;
    }

    /**
     * The same for a region that kernels read single floats from; these are best reserved first. Its offsets have no bit
     * that {@code floats().length - 1} lacks, which {@link Vectors#scalar} relies on.
     */
    int reserveNear(long count) {
        int start = reserve(count);
        nearEnd = end;
        return start;
    }

    void commit() {
        if (end > floats.length) {
            int unit = Integer.highestOneBit(nearEnd - 1) << 1;
            floats = Arrays.copyOf(floats, Sizes.roundUp(end, unit));
            for (int i = 0; i < LINE; i++) {
                floats[IDENTITY + i * LINE + i] = 1;
            }
        }
    }

    float[] floats() {
        return floats;
    }
}
