package dev.lockstep.app.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * A file system for H2 in which a write returns once it is on the disk. A large transaction takes several writes, and a
 * sync at its end would let a power cut keep a later one without an earlier. Public only because H2 makes instances.
 */
public final class SyncedFile extends FilePathWrapper {
    private static final String SCHEME = "synced";

    static {
        FilePath.register(new SyncedFile());
    }

    static String url(String path) {
        return "jdbc:h2:" + SCHEME + ":" + path;
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return super.open(mode.equals("rw") ? "rwd" : mode);
    }
}
