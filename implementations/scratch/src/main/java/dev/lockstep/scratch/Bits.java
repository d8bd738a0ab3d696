package dev.lockstep.scratch;

import java.util.Arrays;

/** Masks of 64 bits, and square matrices of them. */
final class Bits {
    /** The lower half of every group of 2, 4, ... 64 bits. */
    private static final long[] LOW_HALVES = {
        0x5555555555555555L,
        0x3333333333333333L,
        0x0f0f0f0f0f0f0f0fL,
        0x00ff00ff00ff00ffL,
        0x0000ffff0000ffffL,
        0xffffffffL
    };

    private Bits() {}

    /** A mask of the lowest {@code count} bits, from 1 to 64. */
    static long lowest(int count) {
        return -1L >>> (Long.SIZE - count);
    }

    /**
     * Transposes a matrix of at most 64 masks, from {@code first} in {@code rows}, into 64 masks from {@code to} in
     * {@code columns}. It turns squares of the least side that holds the rows, side by side, so few rows take little time.
     */
    static void transpose(long[] rows, int first, int count, long[] columns, int to) {
        int side = Integer.highestOneBit(2 * count - 1);
        System.arraycopy(rows, first, columns, to, count);
        Arrays.fill(columns, to + count, to + side, 0);
        for (int half = 1; half < side; half *= 2) {
            long low = LOW_HALVES[Integer.numberOfTrailingZeros(half)];
            for (int row = 0; row < side; row = (row + half + 1) & ~half) {
                long upper = columns[to + row];
                long lower = columns[to + row + half];
                long difference = ((upper >>> half) ^ lower) & low;
                columns[to + row] = upper ^ (difference << half);
                columns[to + row + half] = lower ^ difference;
            }
        }
        for (int column = Long.SIZE - 1; side < Long.SIZE && column >= 0; column--) {
            columns[to + column] = (columns[to + (column & (side - 1))] >>> (column & -side)) & lowest(side);
        }
    }
}
