package dev.lockstep.training.speed;

import java.util.Arrays;

/**
 * Fixed work whose pace stands for the core's: multiply-adds over a cache-sized table, fed from a larger one. It shares
 * no code with any implementation. Baselines hold speeds in its units, so any edit, to it or to how it is timed, needs a new {@link #VERSION}.
 */
public final class Calibration {
    public static final int VERSION = 3;

    private static final int INPUTS = 64;
    private static final int OUTPUTS = 1536;
    private static final int SOURCE_ROWS = 16_384;
    private static final int ROW_STRIDE = 1237;
    /** Where one array of sums happens to lie in a cache line changes the pace by several per cent, so all places are used. */
    private static final int PLACES = 16;

    private final float[][] table = new float[INPUTS][OUTPUTS];
    private final float[] source = new float[SOURCE_ROWS * INPUTS];
    private final float[][] allSums = new float[PLACES][OUTPUTS + 2];
    private int row;
    private float total;

    Calibration() {
        for (int i = 0; i < source.length; i++) {
            source[i] = (i % 251 + 1) / 256f;
        }
        for (int input = 0; input < INPUTS; input++) {
            for (int output = 0; output < OUTPUTS; output++) {
                table[input][output] = ((input * 31 + output * 17) % 127 - 63) / 64f;
            }
        }
    }

    /** Works for at least this long, and returns the units done. */
    long runFor(long nanos) {
        long start = System.nanoTime();
        long units = 0;
        do {
            unit();
            units++;
        } while (System.nanoTime() - start < nanos);
        return units;
    }

    /** Returns a value that depends on all the work so far, so that no compiler can drop any. */
    float unit() {
        row = (row + ROW_STRIDE) % SOURCE_ROWS;
        float[] sums = allSums[row % PLACES];
        for (int input = 0; input < INPUTS; input += 2) {
            int at = row * INPUTS + input;
            accumulate(sums, table[input], source[at], table[input + 1], source[at + 1]);
        }
        total = total / 2 + sums[row % OUTPUTS];
        Arrays.fill(sums, 0);
        return total;
    }

    private static void accumulate(float[] sums, float[] first, float firstScale, float[] second, float secondScale) {
        for (int i = 0; i < first.length; i++) {
            sums[i] += firstScale * first[i] + secondScale * second[i];
        }
    }
}
