package dev.lockstep.app.store;

import dev.lockstep.app.terminal.Terminal;
import java.nio.channels.FileLock;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.h2.jdbc.JdbcConnection;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** This process's turn at the database file, which H2 lets one process open at a time. For one thread. */
final class Lease {
    /**
     * Every commit is synced, so the space of older versions can be used again at once. Closing is also how the file is
     * handed over, so it does not stop to compact.
     */
    private static final String SETTINGS =
            ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;RETENTION_TIME=0;MAX_COMPACT_TIME=0;QUERY_CACHE_SIZE=32"
                    + ";MAX_MEMORY_ROWS=" + Integer.MAX_VALUE;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
    private static final long QUIET_WAIT_NANOS = TimeUnit.SECONDS.toNanos(5);
    /** Long enough for a command's few queries to share one turn. */
    private static final long SHORTEST_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final StoreFolder folder;
    private final LockFile locks;
    private @Nullable Jdbi jdbi;
    private @Nullable FileLock lock;
    private @Nullable Handle handle;
    private long openedAt;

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
            }
            handle = jdbi.open();
            folder.migrate(handle, format);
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

    void release() {
        try {
            if (handle != null) {
                handle.close();
            }
        } finally {
            handle = null;
            locks.release(lock);
            lock = null;
        }
    }

    private Connection connect() throws SQLException {
        return new JdbcConnection(folder.url() + SETTINGS, null, "", "", false);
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
