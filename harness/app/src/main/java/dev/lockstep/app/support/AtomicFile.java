package dev.lockstep.app.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Replaces a file so that a reader, or a crash, finds the old content or the new and never a part. The file keeps its
 * permissions, a link to it stays a link, and a missing folder is created.
 */
public final class AtomicFile {
    private AtomicFile() {}

    @FunctionalInterface
    public interface Writer {
        void writeTo(Path temporary) throws IOException;
    }

    public static void writeString(Path target, String content) {
        write(target, temporary -> Files.writeString(temporary, content));
    }

    /** A new file gets the permissions that the user's umask gives. */
    public static void write(Path target, Writer writer) {
        write(target, false, writer);
    }

    /** A new file is for its owner alone, as suits a copy of data that may be private. */
    public static void writePrivate(Path target, Writer writer) {
        write(target, true, writer);
    }

    private static void write(Path target, boolean ownerOnly, Writer writer) {
        try {
            Path file = destination(target);
            Path folder = Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Path temporary = folder.resolve(
                    "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
            try {
                if (ownerOnly || Files.exists(file)) {
                    Files.createFile(temporary, permissions(folder, "rw-------"));
                }
                writer.writeTo(temporary);
                if (Files.exists(file) && isPosix(folder)) {
                    copyAccess(Files.readAttributes(file, PosixFileAttributes.class), temporary);
                }
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + target, e);
        }
    }

    /** Where a write to this path lands, with every link followed, even one whose target does not exist yet. */
    static Path destination(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (NoSuchFileException missing) {
            if (Files.isSymbolicLink(absolute)) {
                return destination(absolute.resolveSibling(Files.readSymbolicLink(absolute)));
            }
            if (absolute.endsWith("..")) {
                // Creating the missing folder would turn this into the path of a file that no check has seen.
                throw missing;
            }
            return destination(Objects.requireNonNull(absolute.getParent()))
                    .resolve(absolute.getFileName())
                    .normalize();
        }
    }

    /** What creates a file or folder at this place with permissions such as {@code rwx------}, where it has any. */
    public static FileAttribute<?>[] permissions(Path place, String permissions) {
        return isPosix(place)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path place) {
        return place.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** Permissions are set only where they differ, because a file system such as FAT refuses every change. */
    private static void copyAccess(PosixFileAttributes old, Path temporary) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
        Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException _) {
            // Only root may give a file away. What the old group was allowed must not pass to another group.
            if (!view.readAttributes().group().equals(old.group())) {
                permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
            }
        }
        if (!view.readAttributes().permissions().equals(permissions)) {
            view.setPermissions(permissions);
        }
    }
}
