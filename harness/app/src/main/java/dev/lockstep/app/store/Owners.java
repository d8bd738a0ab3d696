package dev.lockstep.app.store;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells whether whoever wrote a row that says "running" is still there. */
final class Owners {
    private final LockFile locks;
    private final Set<Long> seenAlive = ConcurrentHashMap.newKeySet();

    Owners(LockFile locks) {
        this.locks = locks;
    }

    boolean isAlive(long owner) {
        boolean alive = locks.isHeld(owner);
        if (alive) {
            seenAlive.add(owner);
        }
        return alive;
    }

    /** Grows when an owner that was seen alive has gone, which changes statuses without a commit. */
    long departures() {
        return seenAlive.stream().filter(owner -> !locks.isHeld(owner)).count();
    }
}
