package dev.lockstep.app.predict;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.Fingerprint;
import dev.lockstep.app.support.OwnFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes predictions to a file. Other programs write the same columns, and people add their own, so nothing in such a
 * file proves who wrote it. The store's folder therefore keeps a receipt for each: an empty file named after its hash.
 */
public final class PredictionsFile {
    private static final String NAME = "a file of predictions as Lockstep wrote it";

    /** Turns away most other files before any row is classified. {@link #write} makes the exact test. */
    public static final OwnFile KIND =
            OwnFile.startingWith(NAME, "(?s)(.*,)?prediction(\n|,\"?p_)|\\{\"run\":\"\\w+\",\"classes\":");

    private PredictionsFile() {}

    /** The rows repeat some of the input's columns, so a new file is for its owner alone. */
    public static void write(Path file, Path store, AtomicFile.Writer writer) {
        Path receipts = store.resolve("predictions");
        AtomicFile.writePrivate(file, temporary -> {
            writer.writeTo(temporary);
            OwnFile.Proof unedited =
                    old -> Files.exists(receipts.resolve(Fingerprint.of(old))) || Files.mismatch(old, temporary) < 0;
            new OwnFile(NAME, unedited).checkReplaceable(file);
            keep(receipts, Fingerprint.of(temporary));
        });
    }

    private static void keep(Path receipts, String hash) {
        try {
            Files.createDirectories(receipts, AtomicFile.permissions(receipts, "rwx------"));
            Files.createFile(receipts.resolve(hash), AtomicFile.permissions(receipts, "rw-------"));
        } catch (IOException _) {
            // The receipt is there already, or the store is read-only, which must not stop a prediction.
        }
    }
}
