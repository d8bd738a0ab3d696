package dev.lockstep.app.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file so that a reader, or a crash, finds the old content or the new and never a part. */
public final class AtomicFile {
    private AtomicFile() {}

    @FunctionalInterface
    public interface Writer {
        void writeTo(Path temporary) throws IOException;
    }

    public static void writeString(Path target, String content) {
        write(target, temporary -> Files.writeString(temporary, content));
    }

    /** Creates the target's folder if it is missing. */
    public static void write(Path target, Writer writer) {
        Path folder = Objects.requireNonNull(target.toAbsolutePath().getParent());
        // Not createTempFile, whose owner-only permissions the target would keep.
        Path temporary = folder.resolve(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try {
                writer.writeTo(temporary);
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + target, e);
        }
    }
}
