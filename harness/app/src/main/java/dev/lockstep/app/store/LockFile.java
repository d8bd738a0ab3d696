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
 * frees those locks however a process ends. Its content is a stamp that changes with each commit.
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

    private static final Map<Path, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final RandomAccessFile file;
    private int users;

    private LockFile(Path path) throws IOException {
        this.path = path;
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    static LockFile in(Path folder) throws IOException {
        Path path = folder.toRealPath().resolve("lock");
        synchronized (OPEN) {
            LockFile shared = OPEN.get(path);
            if (shared == null) {
                shared = new LockFile(path);
                OPEN.put(path, shared);
            }
            shared.users++;
            return shared;
        }
    }

    /** Locks a byte that no earlier owner is likely to have had. */
    FileLock newOwner() {
        FileLock lock = null;
        while (lock == null) {
            lock = tryLock(ThreadLocalRandom.current().nextLong(FIRST_OWNER, 1L << 62), false);
        }
        return lock;
    }

    @Nullable
    FileLock tryLock(long position) {
        return tryLock(position, false);
    }

    /** Asks with a shared lock, so that two processes that ask at once do not take each other for the holder. */
    synchronized boolean isHeld(long position) {
        FileLock probe = tryLock(position, true);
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

    synchronized long stamp() {
        byte[] stamp = new byte[Long.BYTES];
        try {
            file.seek(0);
            return file.read(stamp) < stamp.length ? 0 : ByteBuffer.wrap(stamp).getLong();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Only for the holder of {@link #DATABASE}. */
    synchronized void advanceStamp() {
        byte[] next = ByteBuffer.allocate(Long.BYTES).putLong(stamp() + 1).array();
        try {
            file.seek(0);
            file.write(next);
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
                OPEN.remove(path);
                try {
                    file.close();
                } catch (IOException e) {
                    throw failure(e);
                }
            }
        }
    }
}
