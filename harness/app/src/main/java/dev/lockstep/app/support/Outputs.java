package dev.lockstep.app.support;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The rule for all that a command writes, applied before it does any work: Lockstep replaces only what it provably
 * wrote, and never an input. Paths are compared with their links followed, and a check leaves nothing behind.
 */
public final class Outputs {
    /** The store's folder may hold outputs too, and none of the store's own files has such a name. */
    private static final String OUTPUT_NAME = "(?i).*\\.(csv|json|xml|md|html|yaml|safetensors)";

    private final Path store;
    private final List<Path> inputs;
    private final List<Path> files = new ArrayList<>();
    private final List<Path> folders = new ArrayList<>();

    public Outputs(Path store, List<Path> inputs) {
        this.store = destination(store.normalize());
        this.inputs = List.copyOf(inputs);
        folders.add(this.store);
    }

    /** A file that {@link AtomicFile} will create or replace. */
    public Outputs file(Path file, OwnFile kind) {
        checkWritableFolder(file, Objects.requireNonNull(claim(file, kind).getParent()));
        return this;
    }

    /** A file that will be written where it is, so it may also be a pipe or a device. */
    public Outputs fileInPlace(Path file, OwnFile kind) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            return file(file, kind);
        }
        if (Files.isRegularFile(file)) {
            claim(file, kind);
        }
        if (!Files.isWritable(file)) {
            throw cannotWrite(file, "it is read-only");
        }
        return this;
    }

    /** A folder that will get new files. */
    public Outputs folder(Path folder) {
        Path place = destination(folder);
        if (files.stream().anyMatch(place::startsWith)) {
            throw namedTwice(folder);
        }
        checkWritableFolder(folder, place);
        folders.add(place);
        return this;
    }

    private Path claim(Path file, OwnFile kind) {
        Path place = destination(file);
        if (Files.isDirectory(place)) {
            throw new BadInput(file + " is a folder. Name a file to write.");
        }
        if (inputs.stream().anyMatch(input -> isSameFile(input, place))) {
            throw new BadInput(file + " is one of this command's inputs. Name another file to write.");
        }
        if (store.equals(place.getParent()) && !place.toString().matches(OUTPUT_NAME)) {
            throw new BadInput(file + " is among the store's files. Name a file outside " + store + ".");
        }
        if (folders.stream().anyMatch(folder -> folder.startsWith(place))
                || files.stream().anyMatch(other -> other.startsWith(place) || place.startsWith(other))) {
            throw namedTwice(file);
        }
        kind.checkReplaceable(file);
        files.add(place);
        return place;
    }

    /** Only an attempt tells: permissions say nothing of a read-only mount, and root passes them all. */
    private static void checkWritableFolder(Path named, Path folder) {
        Path existing = folder;
        while (!Files.exists(existing)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing)) {
            throw cannotWrite(named, existing + " is a file, not a folder");
        }
        try {
            Files.delete(Files.createTempFile(existing, ".", ".part"));
        } catch (IOException _) {
            throw cannotWrite(named, "no file can be created in " + existing);
        }
    }

    private static Path destination(Path path) {
        try {
            return AtomicFile.destination(path);
        } catch (IOException e) {
            throw cannotWrite(
                    path,
                    e instanceof FileSystemException failure && failure.getReason() != null
                            ? failure.getReason()
                            : "a folder on its path is missing or closed to you");
        }
    }

    private static boolean isSameFile(Path input, Path output) {
        try {
            return Files.isSameFile(input, output);
        } catch (IOException _) {
            // One of the two does not exist.
            return false;
        }
    }

    private static BadInput namedTwice(Path path) {
        return new BadInput(path + " clashes with another of this command's outputs. Give each its own path.");
    }

    private static BadInput cannotWrite(Path path, String reason) {
        return new BadInput("Cannot write " + path + ": " + reason + ". Name another place.");
    }
}
