package dev.lockstep.app.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/**
 * What a path leads to at one moment.
 *
 * @param key the file's identity, which no other file can take over while this one is open
 */
record FileState(Object key, long size, FileTime modified) {
    /** A path that leads nowhere has a state that equals no other. */
    static FileState of(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return new FileState(file.fileKey(), file.size(), file.lastModifiedTime());
        } catch (IOException gone) {
            return new FileState(new Object(), 0, FileTime.fromMillis(0));
        }
    }

    boolean isSameFile(FileState other) {
        return key.equals(other.key);
    }
}
