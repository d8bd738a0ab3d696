package dev.lockstep.app.store;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.jdbi.v3.core.Handle;

/** A store's files and their format. The format's number is outside the database, to be read without touching it. */
record StoreFolder(Path path) {
    /** The number of the last migration. */
    static final int FORMAT = 1;

    private static final String DATABASE_NAME = "lockstep";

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
        return SyncedFile.url(path.resolve(DATABASE_NAME).toString());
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
            Files.createDirectories(path);
            // Otherwise the store itself would make the user's checkout dirty.
            Files.writeString(path.resolve(".gitignore"), "*\n");
        }
    }

    /** The format that the store is in, which is 0 until it has been made whole. */
    int checkFormat() {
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

    void migrate(Handle handle, int from, Runnable makeDurable) {
        if (from == 0) {
            AtomicFile.writeString(formatFile(), "0\n");
        }
        for (int format = from + 1; format <= FORMAT; format++) {
            handle.execute(migration(format));
            makeDurable.run();
            AtomicFile.writeString(formatFile(), format + "\n");
        }
    }

    private Path formatFile() {
        return path.resolve("format");
    }

    private static String migration(int format) {
        String name = String.format(Locale.ROOT, "%03d.sql", format);
        try (InputStream sql = Objects.requireNonNull(StoreFolder.class.getResourceAsStream(name), name)) {
            return new String(sql.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the migration " + name, e);
        }
    }
}
