package dev.lockstep.app.store;

import java.util.concurrent.ThreadLocalRandom;

/** The ids and keys of rows. */
final class RowKeys {
    private RowKeys() {}

    /** An id starts with a letter, so that no spreadsheet takes one like 123e45678901 for a number. */
    static String newId() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong(0xa000_0000_0000L, 1L << 48));
    }

    /** The lowest key of a run's epochs and pieces. */
    static long first(long runNumber) {
        return runNumber << Integer.SIZE;
    }

    static long last(long runNumber) {
        return first(runNumber + 1) - 1;
    }
}
