package dev.lockstep.app.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;

/** The open database file, and all that Lockstep does to it below SQL. */
final class H2File {
    private static final String SETTINGS =
            ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;QUERY_CACHE_SIZE=32" + ";MAX_MEMORY_ROWS=" + Integer.MAX_VALUE;
    /**
     * With no write delay H2 has no thread of its own, and a commit returns after its write. Writes are synced, so old
     * versions need not be kept for any length of time. Closing is also how the file is handed over, so it does not
     * stop to compact. No space is reused until {@link #VERSIONS_KEPT} is in force.
     */
    private static final String FOR_WRITING = ";WRITE_DELAY=0;RETENTION_TIME=0;MAX_COMPACT_TIME=0;REUSE_SPACE=FALSE";

    private static final String FOR_READING = ";ACCESS_MODE_DATA=r";

    /**
     * After a kill H2 finds the last commit by following a chain of chunks, from the one that its header names or the
     * one at the file's end. It updates the header once that chain has more than 20 links. A link that is overwritten
     * sooner would lose the commits behind it, if the kill came before the header's next write.
     */
    private static final int VERSIONS_KEPT = 24;

    private static final int LEAST_USED_PERCENT = 60;
    private static final int BYTES_MOVED_AT_ONCE = 1 << 20;

    private final Path path;
    private final JdbcConnection connection;
    private final org.h2.engine.Database engine;
    private final MVStore pages;
    private FileState asLeft;

    H2File(StoreFolder folder, boolean readOnly) throws SQLException {
        path = folder.databaseFile();
        String url = folder.url() + SETTINGS + (readOnly ? FOR_READING : FOR_WRITING);
        connection = new JdbcConnection(url, null, "", "", false);
        engine = ((SessionLocal) connection.getSession()).getDatabase();
        pages = engine.getStore().getMvStore();
        pages.setVersionsToKeep(VERSIONS_KEPT);
        pages.setReuseSpace(true);
        asLeft = FileState.of(path);
    }

    Connection connection() {
        return connection;
    }

    Commit lastCommit() {
        return Commit.lastOf(pages);
    }

    /** Gives the database its number, in the one field that H2 keeps for its application. */
    void identify() {
        if (pages.getStoreVersion() == 0) {
            pages.setStoreVersion(ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));
            pages.commit();
        }
    }

    /** Takes the file's present size and time for this process's own doing. False if it is another file by now. */
    boolean acceptOwnWrites() {
        FileState now = FileState.of(path);
        if (!now.isSameFile(asLeft) || now.size() != pages.getFileStore().size()) {
            return false;
        }
        asLeft = now;
        return true;
    }

    /** Whether something else has deleted, replaced or written to the file. */
    boolean isDisturbed() {
        return !FileState.of(path).equals(asLeft);
    }

    /** Closes the file with no further write, which would spoil what has taken its place. */
    void abandon() {
        engine.shutdownImmediately();
    }

    /** Has the next commit take along some pages that are the last in use in their chunks, which frees those. */
    void gatherStrayPages() {
        pages.compact(LEAST_USED_PERCENT, BYTES_MOVED_AT_ONCE);
    }

    boolean isMostlyUnused() {
        return pages.getFillRate() * pages.getFileStore().getChunksFillRate() < LEAST_USED_PERCENT * 100;
    }

    /** H2 writes a new file beside the old one, and swaps them once it is whole. */
    void rewriteAndShutDown() throws SQLException, IOException {
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SHUTDOWN COMPACT");
        }
        Files.setPosixFilePermissions(path, permissions);
    }
}
