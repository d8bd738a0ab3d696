package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that touches H2, which would close the file if a caller's thread were interrupted in a statement. It
 * takes tasks in order, and commits writes in groups because each commit costs a sync and a new chunk of the file.
 */
final class Database implements AutoCloseable {
    private static final long COMMIT_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(40);
    private static final long HANDOVER_POLL_MILLIS = 25;
    /** Callers wait beyond this, so that a stalled store does not fill the memory. */
    private static final int MOST_PENDING_TASKS = 20_000;
    /** H2 writes the undo log of a much larger transaction to the file, which it then bloats. */
    private static final int LARGEST_GROUP = 2_000;

    private record Write(Consumer<Tables> work, CompletableFuture<Void> committed) {}

    private final StoreFolder folder;
    private final Lease lease;
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MOST_PENDING_TASKS);
    private final Thread thread = new Thread(this::serve, "lockstep-store");
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private boolean closed;

    private final List<Write> group = new ArrayList<>();
    private long lastCommit = System.nanoTime() - COMMIT_INTERVAL_NANOS;
    private boolean serving = true;
    /** Once a write is lost, later ones are refused: they would leave a gap in a run. */
    private volatile @Nullable RuntimeException writeFailure;

    Database(StoreFolder folder, Lease lease) {
        this.folder = folder;
        this.lease = lease;
        thread.setDaemon(true);
        thread.start();
        // A failure to open shows again in the first task that somebody waits for.
        submit(() -> attempt(lease::tables));
    }

    /** The future completes on this database's thread, once the work is on disk. */
    CompletableFuture<Void> write(Consumer<Tables> work) {
        throwIfReadOnly();
        throwIfWriteFailed();
        Write write = new Write(work, new CompletableFuture<>());
        submit(() -> {
            group.add(write);
            if (group.size() >= LARGEST_GROUP) {
                commitGroup();
            }
        });
        return write.committed();
    }

    /** Sees every write that was asked for earlier. */
    <T> T read(Function<Tables, T> query) {
        return call(() -> query.apply(lease.tables()));
    }

    /** Commits a change by itself and waits. One that is refused does not stop later writes. */
    <T> T change(Function<Tables, T> work) {
        throwIfReadOnly();
        return call(() -> lease.commit(work));
    }

    void flush() {
        call(() -> true);
        throwIfWriteFailed();
    }

    /** Gives unused space back to the disk, if there is enough of it to be worth writing the file again. */
    void compact() {
        call(() -> {
            lease.compactIfMostlyUnused();
            return true;
        });
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            tasks.add(() -> serving = false);
        }
        await(stopped);
        throwIfWriteFailed();
    }

    private <T> T call(Supplier<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable task = () -> {
            commitGroup();
            RuntimeException failure = attempt(() -> result.complete(work.get()));
            if (failure != null) {
                result.completeExceptionally(failure);
            }
        };
        submit(task);
        return await(result);
    }

    private static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void submit(Runnable task) {
        if (Thread.currentThread().equals(thread)) {
            task.run();
            return;
        }
        room.acquireUninterruptibly();
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException("The store is closed");
            }
            tasks.add(task);
        }
    }

    private void serve() {
        while (serving) {
            Runnable task = nextTask();
            // Bounded, so that a long queue does not keep another process waiting.
            int waiting = Math.min(tasks.size(), LARGEST_GROUP);
            for (; task != null; task = waiting-- > 0 ? tasks.poll() : null) {
                room.release();
                task.run();
            }
            if (System.nanoTime() - lastCommit >= COMMIT_INTERVAL_NANOS) {
                commitGroup();
            }
            attempt(() -> {
                if (lease.shouldEnd()) {
                    lease.release();
                }
            });
        }
        commitGroup();
        // Whatever was committed is on disk, so a failure to close loses nothing.
        attempt(lease::release);
        stopped.complete(null);
    }

    private @Nullable Runnable nextTask() {
        try {
            if (!group.isEmpty()) {
                return tasks.poll(lastCommit + COMMIT_INTERVAL_NANOS - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
            return lease.isHeld() ? tasks.poll(HANDOVER_POLL_MILLIS, TimeUnit.MILLISECONDS) : tasks.take();
        } catch (InterruptedException e) {
            // Only closing ends this thread, or waiting writes would be lost.
            return null;
        }
    }

    private void commitGroup() {
        if (group.isEmpty()) {
            return;
        }
        List<Write> writes = List.copyOf(group);
        group.clear();
        if (writeFailure == null) {
            writeFailure = attempt(() -> lease.commit(tables -> {
                writes.forEach(write -> write.work().accept(tables));
                return true;
            }));
        }
        lastCommit = System.nanoTime();
        RuntimeException failure = writeFailure;
        for (Write write : writes) {
            if (failure == null) {
                write.committed().complete(null);
            } else {
                write.committed().completeExceptionally(failure);
            }
        }
    }

    /** Returns what went wrong, if anything. The file is then let go, so that the next task opens it afresh. */
    private @Nullable RuntimeException attempt(Runnable work) {
        try {
            work.run();
            return null;
        } catch (RuntimeException | Error failure) {
            try {
                lease.release();
            } catch (RuntimeException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            return explain(failure);
        }
    }

    private RuntimeException explain(Throwable failure) {
        if (failure instanceof BadInput refusal) {
            return refusal;
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return new UncheckedIOException(
                "Cannot use the store " + folder.path(),
                root instanceof IOException cause ? cause : new IOException(root.toString(), failure));
    }

    private void throwIfReadOnly() {
        if (lease.isReadOnly()) {
            throw new BadInput("The store " + folder.path()
                    + " is read-only. Make it writable, or name another folder with --store.");
        }
    }

    private void throwIfWriteFailed() {
        RuntimeException failure = writeFailure;
        if (failure != null) {
            // A new one each time: try-with-resources cannot add an exception to itself as suppressed.
            throw failure instanceof UncheckedIOException io
                    ? new UncheckedIOException(io.getMessage(), io.getCause())
                    : new BadInput(String.valueOf(failure.getMessage()), failure);
        }
    }
}
