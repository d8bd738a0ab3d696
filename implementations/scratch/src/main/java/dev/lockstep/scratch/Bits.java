package dev.lockstep.scratch;

/** Masks of 64 bits, and square matrices of them. */
final class Bits {
    private Bits() {}

    /** A mask of the lowest {@code count} bits, from 1 to 64. */
    static long lowest(int count) {
        return -1L >>> (Long.SIZE - count);
    }

    static int count(long[] masks, int first, int length) {
        int count = 0;
        for (int i = first; i < first + length; i++) {
            count += Long.bitCount(masks[i]);
        }
        return count;
    }

    /** Transposes the 64 masks from {@code first} in place, by swapping ever smaller off-diagonal squares. */
    static void transpose(long[] masks, int first) {
        long low = 0xffffffffL;
        for (int side = 32; side > 0; side >>= 1, low ^= low << side) {
            for (int row = 0; row < Long.SIZE; row = (row + side + 1) & ~side) {
                long upper = masks[first + row];
                long lower = masks[first + row + side];
                long difference = ((upper >>> side) ^ lower) & low;
                masks[first + row] = upper ^ (difference << side);
                masks[first + row + side] = lower ^ difference;
            }
        }
    }
}
