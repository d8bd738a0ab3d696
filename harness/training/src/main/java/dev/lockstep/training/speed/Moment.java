package dev.lockstep.training.speed;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The clocks of the calling thread, in nanoseconds, or the difference of two readings. Only Linux tells the last two;
 * elsewhere they are 0, which leaves plain wall time.
 *
 * @param running on a core
 * @param queued ready to run while something else had the core
 */
record Moment(long wall, long running, long queued) {
    static final Moment ZERO = new Moment(0, 0, 0);
    private static final Path OWN_STATISTICS = Path.of("/proc/thread-self/schedstat");

    static Moment now() {
        while (true) {
            Moment before = read(OWN_STATISTICS);
            // Losing the core between the two clocks would book the wait to the wrong side of this moment.
            if (read(OWN_STATISTICS).queued == before.queued) {
                return before;
            }
        }
    }

    /** The time that all of this process's threads have spent queued. */
    static long queuedInProcess() {
        File[] threads = new File("/proc/self/task").listFiles();
        long queued = 0;
        for (int i = 0; threads != null && i < threads.length; i++) {
            queued += read(threads[i].toPath().resolve("schedstat")).queued;
        }
        return queued;
    }

    private static Moment read(Path statistics) {
        try {
            String[] fields = Files.readString(statistics).split(" ", -1);
            return new Moment(System.nanoTime(), Long.parseLong(fields[0]), Long.parseLong(fields[1]));
        } catch (IOException notTold) {
            return new Moment(System.nanoTime(), 0, 0);
        }
    }

    Moment minus(Moment earlier) {
        return new Moment(wall - earlier.wall, running - earlier.running, queued - earlier.queued);
    }

    Moment plus(Moment other) {
        return new Moment(wall + other.wall, running + other.running, queued + other.queued);
    }

    /** Wall time as if no other program had taken the core. Sleeping and blocking still count. */
    long unqueued() {
        return Math.max(1, wall - queued);
    }
}
