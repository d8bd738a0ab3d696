package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Handles;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** This process's turn at the database file, which H2 lets one process open at a time. For one thread. */
final class Lease {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
    private static final long QUIET_WAIT_NANOS = TimeUnit.SECONDS.toNanos(3);
    /** Long enough for a command's few tables to share one turn. */
    private static final long SHORTEST_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final int COMMITS_BETWEEN_TIDYING = 32;

    /** Within a JVM H2 goes by the path, and would hand a new store the open database of a deleted one. */
    private static final Map<Path, Lease> HOLDERS = new ConcurrentHashMap<>();

    private final StoreFolder folder;
    private final LockFile locks;
    private final Owners owners;
    private final Consumer<String> notices;
    private final Path realPath;
    private final boolean readOnly;
    private @Nullable Jdbi jdbi;
    private @Nullable FileLock lock;
    private @Nullable Handle handle;
    private @Nullable Tables tables;
    private @Nullable H2File file;
    /** The database must still hold this at each later turn. */
    private @Nullable Commit lastSeen;

    private long openedAt;
    private long commits;

    Lease(StoreFolder folder, LockFile locks, Owners owners, Consumer<String> notices) throws IOException {
        realPath = folder.path().toRealPath();
        this.folder = folder;
        this.locks = locks;
        this.owners = owners;
        this.notices = notices;
        readOnly = locks.isReadOnly() || folder.isReadOnly();
    }

    boolean isReadOnly() {
        return readOnly;
    }

    /** Waits for a turn if this is not one. Throws {@link BadInput} if the store is damaged or gone. */
    Tables tables() {
        if (isDisturbed()) {
            release();
        }
        if (tables == null) {
            awaitTurn();
            int format = checkFiles();
            if (jdbi == null) {
                jdbi = Jdbi.create(this::connect);
                // Closing must also work once H2 has shut the file, and it rolls back by itself.
                jdbi.getConfig(Handles.class).setForceEndTransactions(false);
            }
            handle = jdbi.open();
            if (!readOnly) {
                format = folder.migrate(handle, format);
                file().identify();
            }
            noteLastCommit();
            tables = new Tables(handle, owners, new ScoreLayout(handle, format));
            openedAt = System.nanoTime();
        }
        return tables;
    }

    boolean isHeld() {
        return handle != null;
    }

    boolean shouldEnd() {
        return isDisturbed() || (isHeld() && System.nanoTime() - openedAt > SHORTEST_TURN_NANOS && locks.isAwaited());
    }

    /** Returns once the work is on disk. */
    <T> T commit(Function<Tables, T> work) {
        Tables open = tables();
        // First, so that a process that dies after its commit has still announced it.
        locks.advanceStamp();
        if (commits++ % COMMITS_BETWEEN_TIDYING == 0) {
            file().gatherStrayPages();
        }
        T result = open.handle().inTransaction(_ -> work.apply(open));
        noteLastCommit();
        return result;
    }

    void compactIfMostlyUnused() {
        tables();
        if (file().isMostlyUnused()) {
            try {
                file().rewriteAndShutDown();
            } catch (SQLException | IOException e) {
                throw new IllegalStateException("Cannot compact the store", e);
            }
            release();
        }
    }

    void release() {
        try {
            if (isDisturbed()) {
                file().abandon();
            }
            if (handle != null) {
                handle.close();
            }
        } finally {
            handle = null;
            tables = null;
            file = null;
            HOLDERS.remove(realPath, this);
            locks.release(lock);
            lock = null;
        }
    }

    private boolean isDisturbed() {
        return file != null && (file.isDisturbed() || !locks.isInPlaceOf(folder));
    }

    /** Refuses a store that cannot be opened as it is, before H2 touches it. Returns its format. */
    private int checkFiles() {
        if (!locks.isInPlaceOf(folder)) {
            throw gone();
        }
        int format = folder.checkFormat();
        if (readOnly && format == 0) {
            throw new BadInput("The store " + folder.path() + " is read-only, and must be brought up to date before"
                    + " it can be read. Copy it, make the copy writable, and name that with --store.");
        }
        try {
            Commit found = new Integrity(folder).check(format, locks.lastCommit());
            if (lastSeen != null && !found.includes(lastSeen)) {
                throw gone();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (format == 0) {
            // Before H2 makes its file, so that a kill cannot leave an empty one that passes for damaged.
            folder.writeFormat(0);
        }
        return format;
    }

    private void noteLastCommit() {
        if (!file().acceptOwnWrites()) {
            throw gone();
        }
        lastSeen = file().lastCommit();
        if (!readOnly) {
            locks.recordLastCommit(lastSeen);
        }
    }

    private BadInput gone() {
        return new BadInput("The store " + folder.path() + " was deleted, moved or replaced while this command was"
                + " using it, so its results are not stored there. Run the command again.");
    }

    private Connection connect() throws SQLException {
        file = new H2File(folder, readOnly);
        return file.connection();
    }

    private H2File file() {
        return Objects.requireNonNull(file);
    }

    private void awaitTurn() {
        FileLock next = await(() -> locks.tryLock(LockFile.NEXT));
        try {
            lock = await(() -> locks.tryLock(LockFile.DATABASE));
        } finally {
            locks.release(next);
        }
        // A lease on a deleted store does not wait for its successor's turn to end, which might be never.
        await(() -> !locks.isInPlaceOf(folder) || HOLDERS.putIfAbsent(realPath, this) == null ? this : null);
    }

    private <T> T await(Supplier<@Nullable T> attempt) {
        long start = System.nanoTime();
        boolean told = false;
        T taken;
        while ((taken = attempt.get()) == null) {
            if (!told && System.nanoTime() - start > QUIET_WAIT_NANOS) {
                notices.accept("Waiting for another Lockstep process to let go of " + folder.path()
                        + ". If one is suspended, resume or end it.");
                told = true;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
        return taken;
    }
}
