package dev.lockstep.app.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A store's files at one moment. Taken while the store is open, it is what a kill would leave. */
@SuppressWarnings("ArrayRecordComponent") // Copies are never compared.
record StoreCopy(byte[] database, byte[] lock, byte[] format) {
    static final String DATABASE = "lockstep.mv.db";
    private static final int HEADER_BYTES = 8192;

    static StoreCopy of(Path folder) throws IOException {
        return new StoreCopy(
                Files.readAllBytes(folder.resolve(DATABASE)),
                Files.readAllBytes(folder.resolve("lock")),
                Files.readAllBytes(folder.resolve("format")));
    }

    StoreCopy cutTo(int bytes) {
        return new StoreCopy(Arrays.copyOf(database, bytes), lock, format);
    }

    /** The released Lockstep kept only a stamp in the lock file. */
    StoreCopy withStampAlone() {
        return new StoreCopy(database, Arrays.copyOf(lock, Long.BYTES), format);
    }

    /** What a kill leaves when H2 has written the next commit, but has not yet updated its header or cut the file. */
    StoreCopy killedOnTheWayTo(StoreCopy next) {
        byte[] mixed = Arrays.copyOf(database, Math.max(database.length, next.database.length));
        System.arraycopy(next.database, HEADER_BYTES, mixed, HEADER_BYTES, next.database.length - HEADER_BYTES);
        return new StoreCopy(mixed, lock, format);
    }

    /** Overwrites files in place, as cp does. */
    Path writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.write(folder.resolve(DATABASE), database);
        Files.write(folder.resolve("lock"), lock);
        Files.write(folder.resolve("format"), format);
        return folder;
    }
}
