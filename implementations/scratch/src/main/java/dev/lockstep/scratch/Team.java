package dev.lockstep.scratch;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The calling thread and its helpers. Phases last microseconds, less than the JDK's pools take to wake a thread.
 *
 * <p>Each thread has its own share of a phase, the same in every step, so that its data stays in its cache; when that is
 * done it takes from the end of the others'. So nobody waits for a helper that is asleep or has no core.
 */
final class Team implements AutoCloseable {
    /** Longs between two counters, so that they never share a cache line. */
    private static final int SPACING = 16;

    private static final int SPINS = 1 << 9;
    private static final int YIELDS = 1 << 8;

    private final Workspace[] workspaces;
    private final @Nullable Thread[] helpers;

    /** For each thread its unclaimed tasks, as {@code end << 32 | next}; then the count of unfinished tasks. */
    private final AtomicLongArray counters;

    private final AtomicLongArray asleep;
    private final int unfinished;

    /** Read only after claiming a task, which it cannot change during. */
    private Task[][] phase = {};

    private volatile @Nullable Throwable failure;
    private volatile boolean closed;

    Team(Workspace[] workspaces) {
        this.workspaces = workspaces;
        helpers = new Thread[workspaces.length];
        unfinished = slot(workspaces.length);
        counters = new AtomicLongArray(unfinished + SPACING);
        asleep = new AtomicLongArray(unfinished);
    }

    int size() {
        return workspaces.length;
    }

    /** Returns when all the tasks, given as a share for each thread that is to take part, are done. */
    void run(Task[][] shares) {
        if (shares.length == 1) {
            for (Task task : shares[0]) {
                task.run(workspaces[0]);
            }
            return;
        }
        phase = shares;
        int tasks = 0;
        for (Task[] share : shares) {
            tasks += share.length;
        }
        counters.set(unfinished, tasks);
        for (int thread = shares.length - 1; thread >= 0; thread--) {
            counters.set(slot(thread), (long) shares[thread].length << Integer.SIZE);
            if (thread > 0) {
                wake(thread);
            }
        }
        work(0);
        for (int waits = 0; counters.get(unfinished) > 0; waits++) {
            if (!pause(waits)) {
                LockSupport.parkNanos(20_000);
            }
        }
        if (failure != null) {
            throw new IllegalStateException("A training thread failed", failure);
        }
    }

    private void wake(int thread) {
        if (helpers[thread] == null) {
            Thread helper = new Thread(() -> help(thread), "scratch-" + thread);
            helper.setDaemon(true);
            helpers[thread] = helper;
            helper.start();
        } else if (asleep.get(slot(thread)) != 0 && asleep.compareAndSet(slot(thread), 1, 0)) {
            LockSupport.unpark(helpers[thread]);
        }
    }

    private void help(int thread) {
        int waits = 0;
        while (!closed) {
            if (hasTasks(counters.get(slot(thread)))) {
                work(thread);
                waits = 0;
            } else if (!pause(waits++)) {
                asleep.set(slot(thread), 1);
                if (!hasTasks(counters.get(slot(thread)))) {
                    LockSupport.park();
                }
                asleep.set(slot(thread), 0);
                waits = 0;
            }
        }
    }

    /** Spins for some microseconds, then offers the core to others for a while; false when it is time to sleep. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on what yield does.
    private static boolean pause(int waits) {
        if (waits < SPINS) {
            Thread.onSpinWait();
        } else if (waits < SPINS + YIELDS) {
            Thread.yield();
        }
        return waits < SPINS + YIELDS;
    }

    private void work(int thread) {
        int done = 0;
        for (int turn = 0; turn < size(); turn++) {
            int owner = (thread + turn) % size();
            for (int task = claim(owner, turn == 0); task >= 0; task = claim(owner, turn == 0)) {
                try {
                    phase[owner][task].run(workspaces[thread]);
                } catch (RuntimeException | Error e) {
                    failure = e;
                }
                done++;
            }
        }
        counters.addAndGet(unfinished, -done);
    }

    /** The index of the first or last unclaimed task in a share, or -1. */
    private int claim(int owner, boolean first) {
        while (true) {
            long range = counters.get(slot(owner));
            if (!hasTasks(range)) {
                return -1;
            }
            if (counters.compareAndSet(slot(owner), range, first ? range + 1 : range - (1L << Integer.SIZE))) {
                return first ? (int) range : (int) (range >> Integer.SIZE) - 1;
            }
        }
    }

    private static boolean hasTasks(long range) {
        return (int) range < (int) (range >> Integer.SIZE);
    }

    private static int slot(int thread) {
        return (thread + 1) * SPACING;
    }

    @Override
    public void close() {
        closed = true;
        for (Thread helper : helpers) {
            LockSupport.unpark(helper);
        }
    }
}
