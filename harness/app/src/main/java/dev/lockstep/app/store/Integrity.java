package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/**
 * Looks for lost commits before H2 may write to the file. H2 itself falls back in silence to the newest version that is
 * whole, and then reuses the space of the rest.
 */
record Integrity(StoreFolder folder) {
    private static final int BLOCK_BYTES = 4096;

    /**
     * Returns the file's last commit. H2's header and the lock file each name a commit only after it is on disk, so
     * neither is ahead of the file after a kill.
     *
     * @param format 0 for a store that may not have had its first commit
     * @param recorded the last commit that the lock file knows of, as the header may be many commits behind
     * @throws BadInput if commits are missing
     */
    Commit check(int format, Commit recorded) throws IOException {
        if (!folder.hasDatabase()) {
            return Commit.NONE;
        }
        if (Files.size(folder.databaseFile()) == 0) {
            if (format == 0) {
                return Commit.NONE;
            }
            throw damaged(null);
        }
        boolean salvaging = isSalvaging();
        try {
            if (salvaging) {
                builder().recoveryMode().open().close();
                Files.delete(salvageFile());
            }
            try (MVStore pages = builder().readOnly().open()) {
                Commit found = Commit.lastOf(pages);
                if (found.version() < DataUtils.readHexLong(pages.getStoreHeader(), "version", 0)
                        || (found.version() == 0 && format > 0)
                        || (found.precedes(recorded) && !salvaging)
                        || endsEarly(pages.getFileStore())) {
                    throw damaged(null);
                }
                return found;
            }
        } catch (MVStoreException e) {
            throw switch (e.getErrorCode()) {
                case DataUtils.ERROR_FILE_LOCKED, DataUtils.ERROR_UNSUPPORTED_FORMAT -> e;
                default -> damaged(e);
            };
        }
    }

    /** In a file that was closed properly, H2 looks for its newest chunks only. */
    private static boolean endsEarly(FileStore<?> file) {
        return file.getLayoutMap().entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(DataUtils.LAYOUT_CHUNK))
                .map(entry -> file.createChunk(entry.getValue()))
                .anyMatch(chunk -> chunk.maxLenLive > 0 && (chunk.block + chunk.len) * BLOCK_BYTES > file.size());
    }

    private MVStore.Builder builder() {
        return new MVStore.Builder()
                .fileName(SyncedFile.name(folder.databaseFile()))
                .autoCommitDisabled();
    }

    private boolean isSalvaging() {
        return Files.exists(salvageFile()) && !folder.isReadOnly();
    }

    private Path salvageFile() {
        return folder.path().resolve("salvage");
    }

    private BadInput damaged(@Nullable Throwable cause) {
        String remedy = "Restore the whole folder from a backup, or name another with --store.";
        String problem = "The store " + folder.path() + " is damaged: "
                + folder.databaseFile().getFileName()
                + " lacks results that were written to it, as after a copy that was cut short. "
                + (isSalvaging()
                        ? "No whole commit is left to salvage.\n" + remedy
                        : "Lockstep has left the file as it is.\n" + remedy
                                + " To go on with what is left, copy the folder first, then create the empty file "
                                + salvageFile() + ".");
        return cause == null ? new BadInput(problem) : new BadInput(problem, cause);
    }
}
