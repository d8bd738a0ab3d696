package dev.lockstep.app.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * A file system for H2 in which a write returns once it is on the disk. A large transaction takes several writes, and a
 * sync at its end would let a power cut keep a later one without an earlier. New files are for their owner alone.
 * Public only because H2 makes instances.
 */
public final class SyncedFile extends FilePathWrapper {
    private static final String SCHEME = "synced";

    static {
        FilePath.register(new SyncedFile());
    }

    /** The name by which H2 reaches a file through this file system. */
    static String name(Path path) {
        return SCHEME + ":" + path;
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        if (!mode.equals("rw")) {
            return super.open(mode);
        }
        StoreFolder.createPrivateFile(Path.of(getBase().toString()));
        return super.open("rwd");
    }
}
