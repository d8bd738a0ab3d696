package dev.lockstep.training.speed;

import java.util.Arrays;

/**
 * Fixed loads whose pace stands for the memory's. Each waits for the one before, in a table too large for a core's own
 * caches, so they slow down when neighbours take the shared cache. Any edit needs a new {@link Calibration#VERSION}.
 */
final class MemoryCalibration {
    private static final int LOADS = 24_000;
    private static final int CELLS = 1 << 20;
    /** With these two, the walk visits every cell before it repeats. */
    private static final int MULTIPLIER = 1_664_525;

    private static final int INCREMENT = 1_013_904_223;

    private final int[] increments = new int[CELLS];
    private int cell;

    MemoryCalibration() {
        Arrays.fill(increments, INCREMENT);
    }

    /** Returns the loads made. */
    long walk() {
        int at = cell;
        for (int load = 0; load < LOADS; load++) {
            at = (at * MULTIPLIER + increments[at]) & (CELLS - 1);
        }
        cell = at;
        return LOADS;
    }

    int cell() {
        return cell;
    }
}
