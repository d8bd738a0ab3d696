package dev.lockstep.app.store;

import dev.lockstep.app.terminal.Terminal;
import java.nio.channels.FileLock;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Handles;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** This process's turn at the database file, which H2 lets one process open at a time. For one thread. */
final class Lease {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
    private static final long QUIET_WAIT_NANOS = TimeUnit.SECONDS.toNanos(3);
    /** Long enough for a command's few queries to share one turn. */
    private static final long SHORTEST_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final int COMMITS_BETWEEN_TIDYING = 32;

    private final StoreFolder folder;
    private final LockFile locks;
    private @Nullable Jdbi jdbi;
    private @Nullable FileLock lock;
    private @Nullable Handle handle;
    private @Nullable H2File file;
    private long openedAt;
    private long commits;

    Lease(StoreFolder folder, LockFile locks) {
        this.folder = folder;
        this.locks = locks;
    }

    /** Waits for a turn if this is not one. */
    Handle handle() {
        if (handle == null) {
            lock = awaitTurn();
            int format = folder.checkFormat();
            if (jdbi == null) {
                jdbi = Jdbi.create(this::connect);
                // Closing must also work once H2 has shut the file, and it rolls back by itself.
                jdbi.getConfig(Handles.class).setForceEndTransactions(false);
            }
            handle = jdbi.open();
            folder.migrate(handle, format, file()::pointHeaderAtLastCommit);
            openedAt = System.nanoTime();
        }
        return handle;
    }

    boolean isHeld() {
        return handle != null;
    }

    boolean isWantedElsewhere() {
        return isHeld() && System.nanoTime() - openedAt > SHORTEST_TURN_NANOS && locks.isHeld(LockFile.NEXT);
    }

    /** Returns once the work is on disk. */
    <T> T commit(Function<Handle, T> work) {
        H2File open = file();
        // First, so that a process that dies after its commit has still announced it.
        locks.advanceStamp();
        if (commits++ % COMMITS_BETWEEN_TIDYING == 0) {
            open.gatherStrayPages();
        }
        T result = handle().inTransaction(work::apply);
        open.pointHeaderAtLastCommit();
        return result;
    }

    void compactIfMostlyUnused() {
        if (file().isMostlyUnused()) {
            try {
                file().rewriteAndShutDown();
            } catch (SQLException e) {
                throw new IllegalStateException("Cannot compact the store", e);
            }
            release();
        }
    }

    void release() {
        try {
            if (handle != null) {
                handle.close();
            }
        } finally {
            handle = null;
            file = null;
            locks.release(lock);
            lock = null;
        }
    }

    private Connection connect() throws SQLException {
        file = new H2File(folder);
        return file.connection();
    }

    private H2File file() {
        handle();
        return Objects.requireNonNull(file);
    }

    private FileLock awaitTurn() {
        FileLock next = await(LockFile.NEXT);
        try {
            return await(LockFile.DATABASE);
        } finally {
            locks.release(next);
        }
    }

    private FileLock await(long position) {
        long start = System.nanoTime();
        boolean told = false;
        FileLock taken;
        while ((taken = locks.tryLock(position)) == null) {
            if (!told && System.nanoTime() - start > QUIET_WAIT_NANOS) {
                Terminal.message("Waiting for another Lockstep process to let go of " + folder.path()
                        + ". If one is suspended, resume or end it.");
                told = true;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
        return taken;
    }
}
