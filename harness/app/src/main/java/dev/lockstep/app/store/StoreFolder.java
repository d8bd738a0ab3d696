package dev.lockstep.app.store;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** A store's files and their format. The format's number is outside the database, to be read without touching it. */
record StoreFolder(Path path) {
    /** The number of the last migration. */
    static final int FORMAT = 2;

    private static final String DATABASE_NAME = "lockstep";
    private static final String LOCK_NAME = "lock";
    private static final Set<PosixFilePermission> PRIVATE_FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> PRIVATE_FOLDER = PosixFilePermissions.fromString("rwx------");

    StoreFolder {
        // H2 would drop "name/.." from the path by itself, and part the database from its lock file.
        path = path.toAbsolutePath().normalize();
    }

    boolean hasDatabase() {
        return Files.exists(databaseFile());
    }

    Path databaseFile() {
        return path.resolve(DATABASE_NAME + ".mv.db");
    }

    String url() {
        return "jdbc:h2:" + SyncedFile.name(path.resolve(DATABASE_NAME));
    }

    /** A read-only store that has no lock file has no writer either, and another of its files stands in. */
    Path lockFile() {
        Path lock = path.resolve(LOCK_NAME);
        return Files.notExists(lock) && isReadOnly() ? formatFile() : lock;
    }

    boolean isReadOnly() {
        return hasDatabase()
                && Stream.of(path, databaseFile(), path.resolve(LOCK_NAME)).anyMatch(StoreFolder::isProtected);
    }

    /** Root may write to anything, so it goes by the owner's permission. */
    private static boolean isProtected(Path file) {
        try {
            return !Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE)
                    || !Files.isWritable(file);
        } catch (IOException missing) {
            return false;
        }
    }

    /** Makes an empty file for its owner alone, unless the file exists. */
    static void createPrivateFile(Path file) throws IOException {
        try {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PRIVATE_FILE));
        } catch (FileAlreadyExistsException _) {
            // It keeps the permissions that it has.
        }
    }

    /** Refuses, with nothing written, a folder that cannot be used; makes one that is missing. */
    void prepare() throws IOException {
        // H2 reads what follows a semicolon as settings, and a backslash as a separator.
        String text = path.toString().replace(File.separatorChar, '/');
        if (text.contains(";") || text.contains("\\")) {
            throw new BadInput("The store's path cannot contain ';' or '\\': " + path
                    + ". Name another folder with --store, or a link to this one.");
        }
        if (Files.isDirectory(path)) {
            checkFormat();
        } else if (Files.exists(path)) {
            throw new BadInput(path + " is a file. Give --store a folder.");
        } else {
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(PRIVATE_FOLDER));
            // Otherwise the store itself would make the user's checkout dirty.
            Path ignored = path.resolve(".gitignore");
            createPrivateFile(ignored);
            Files.writeString(ignored, "*\n");
        }
    }

    /** The format that the store is in, which is 0 until it has been made whole. */
    int checkFormat() {
        if (Stream.of(path, formatFile(), databaseFile())
                .anyMatch(file -> Files.exists(file) && !Files.isReadable(file))) {
            throw new BadInput("You have no permission to read the store " + path
                    + ". Ask its owner, or name another folder with --store.");
        }
        int format;
        try {
            format = Files.exists(formatFile())
                    ? Integer.parseInt(Files.readString(formatFile()).strip())
                    : 0;
        } catch (IOException | NumberFormatException e) {
            throw new BadInput(formatFile() + " does not hold a format number. Is this folder a Lockstep store?", e);
        }
        if (format > FORMAT) {
            throw new BadInput(
                    "The store " + path + " has format " + format + ", and this Lockstep reads formats up to " + FORMAT
                            + ". Upgrade Lockstep, or name another folder with --store.");
        }
        return hasDatabase() ? format : 0;
    }

    /** Returns the new format. Its number is written last, so that migrations which a kill cut short run again. */
    int migrate(Handle handle, int from) {
        for (int format = from + 1; format <= FORMAT; format++) {
            handle.execute(migration(format));
        }
        if (from < FORMAT) {
            writeFormat(FORMAT);
        }
        return FORMAT;
    }

    void writeFormat(int format) {
        AtomicFile.writePrivate(formatFile(), temporary -> Files.writeString(temporary, format + "\n"));
    }

    private Path formatFile() {
        return path.resolve("format");
    }

    private static String migration(int format) {
        return Resources.text(StoreFolder.class, String.format(Locale.ROOT, "%03d.sql", format));
    }
}
