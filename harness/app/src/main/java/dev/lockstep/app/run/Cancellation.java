package dev.lockstep.app.run;

import dev.lockstep.training.worker.WorkerFailure;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The user's request to stop, as from Ctrl-C. It interrupts only threads that are waiting for a job, so that a command can
 * still store and print what it has.
 */
public final class Cancellation {
    private final Set<Thread> waiting = new HashSet<>();
    private volatile boolean requested;

    /** From any thread. */
    public synchronized void request() {
        requested = true;
        waiting.forEach(Thread::interrupt);
    }

    public boolean isRequested() {
        return requested;
    }

    /** Runs a job that answers an interrupt with a {@link WorkerFailure}. After a request, no job starts. */
    public <T> T run(Supplier<T> job) {
        enter();
        try {
            return job.get();
        } catch (WorkerFailure failure) {
            // Ctrl-C reaches the workers too, and one of them may end before this process hears of it.
            if (failure.interrupted()) {
                requested = true;
            }
            throw failure;
        } finally {
            leave();
        }
    }

    private synchronized void enter() {
        if (requested) {
            throw new WorkerFailure("interrupted", true);
        }
        waiting.add(Thread.currentThread());
    }

    private synchronized void leave() {
        waiting.remove(Thread.currentThread());
        if (requested) {
            boolean _ = Thread.interrupted();
        }
    }
}
