package dev.lockstep.app.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The file through which processes share a store. They lock single bytes of it, past its end, and the operating system
 * frees those locks however a process ends. Its content is a stamp that changes before each commit, and then the
 * last {@link Commit}. A process that may only read the file takes shared locks.
 *
 * <p>A JVM opens the file once, because closing any descriptor of a file drops all of the process's locks on it.
 */
final class LockFile implements AutoCloseable {
    /** Held by whoever has the database open. */
    static final long DATABASE = 64;
    /** Held by whoever is next, which also asks the holder of {@link #DATABASE} to let go. */
    static final long NEXT = 65;
    /** From here on, each byte stands for one open {@link Store}. */
    private static final long FIRST_OWNER = 128;

    private static final long STAMP_OFFSET = 0;
    private static final long COMMIT_OFFSET = Long.BYTES;
    private static final int COMMIT_BYTES = Integer.BYTES + Long.BYTES;

    /** By {@link FileState#key()}, since a path may lead to a new file while the old one is still open. */
    private static final Map<Object, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final FileState opened;
    private final boolean readOnly;
    private final RandomAccessFile file;
    private int users;

    private LockFile(StoreFolder store, FileState opened, boolean readOnly) throws IOException {

        this.opened = opened;
        this.readOnly = readOnly;
        path = store.lockFile();
        file = new RandomAccessFile(path.toFile(), readOnly ? "r" : "rw");
    }

    static LockFile in(StoreFolder store) throws IOException {
        boolean readOnly = store.isReadOnly();
        synchronized (OPEN) {
            if (!readOnly) {
                StoreFolder.createPrivateFile(store.lockFile());
            }
            FileState state = FileState.of(store.lockFile());
            LockFile shared = OPEN.get(state.key());
            if (shared == null) {
                shared = new LockFile(store, state, readOnly);
                OPEN.put(state.key(), shared);
            }
            shared.users++;
            return shared;
        }
    }

    boolean isReadOnly() {
        return readOnly;
    }

    /** Whether this is still the file that a process starting now would lock. */
    boolean isInPlaceOf(StoreFolder store) {
        return FileState.of(store.lockFile()).isSameFile(opened);
    }

    /** Locks a byte that no earlier owner is likely to have had. */
    FileLock newOwner() {
        FileLock lock = null;
        while (lock == null) {
            lock = tryLock(ThreadLocalRandom.current().nextLong(FIRST_OWNER, 1L << 62));
        }
        return lock;
    }

    @Nullable
    FileLock tryLock(long position) {
        return tryLock(position, readOnly);
    }

    /** Asks with a shared lock, so that two processes that ask at once do not take each other for the holder. */
    boolean isHeld(long position) {
        return isRefused(position, true);
    }

    /** For the holder of {@link #DATABASE}. A writer asks with an exclusive lock, to see read-only processes too. */
    boolean isAwaited() {
        return isRefused(NEXT, readOnly);
    }

    private synchronized boolean isRefused(long position, boolean shared) {
        FileLock probe = tryLock(position, shared);
        release(probe);
        return probe == null;
    }

    synchronized void release(@Nullable FileLock lock) {
        try {
            if (lock != null) {
                lock.release();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    long stamp() {
        return read(STAMP_OFFSET, Long.BYTES).getLong();
    }

    /** Only for the holder of {@link #DATABASE}. */
    void advanceStamp() {
        write(STAMP_OFFSET, ByteBuffer.allocate(Long.BYTES).putLong(stamp() + 1).array());
    }

    Commit lastCommit() {
        ByteBuffer bytes = read(COMMIT_OFFSET, COMMIT_BYTES);
        return new Commit(bytes.getInt(), bytes.getLong());
    }

    /** Only for the holder of {@link #DATABASE}, once the commit is on disk. */
    void recordLastCommit(Commit commit) {
        write(
                COMMIT_OFFSET,
                ByteBuffer.allocate(COMMIT_BYTES)
                        .putInt(commit.database())
                        .putLong(commit.version())
                        .array());
    }

    /** Gives zeros for what has not been written yet. */
    private synchronized ByteBuffer read(long offset, int length) {
        byte[] bytes = new byte[length];
        try {
            file.seek(offset);
            return file.read(bytes) < length ? ByteBuffer.allocate(length) : ByteBuffer.wrap(bytes);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized void write(long offset, byte[] bytes) {
        try {
            file.seek(offset);
            file.write(bytes);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized @Nullable FileLock tryLock(long position, boolean shared) {
        try {
            return file.getChannel().tryLock(position, 1, shared);
        } catch (OverlappingFileLockException heldInThisJvm) {
            return null;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("Cannot use " + path, cause);
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(opened.key());
                try {
                    file.close();
                } catch (IOException e) {
                    throw failure(e);
                }
            }
        }
    }
}
