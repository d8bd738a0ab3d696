package dev.lockstep.app.store;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RandomAccessStore;

/** The open database file, and all that Lockstep does to it below SQL. */
final class H2File {
    /**
     * With no write delay H2 has no thread of its own, and a commit returns after its write. Writes are synced, so the
     * space of older versions can be used again at once. Closing is also how the file is handed over, so it does not
     * stop to compact.
     */
    private static final String SETTINGS = ";WRITE_DELAY=0;RETENTION_TIME=0;MAX_COMPACT_TIME=0;DB_CLOSE_ON_EXIT=FALSE"
            + ";TRACE_LEVEL_FILE=0;QUERY_CACHE_SIZE=32;MAX_MEMORY_ROWS=" + Integer.MAX_VALUE;

    private static final int LEAST_USED_PERCENT = 60;
    private static final int BYTES_MOVED_AT_ONCE = 1 << 20;

    private final JdbcConnection connection;
    private final MVStore pages;

    H2File(StoreFolder folder) throws SQLException {
        connection = new JdbcConnection(folder.url() + SETTINGS, null, "", "", false);
        pages = ((SessionLocal) connection.getSession())
                .getDatabase()
                .getStore()
                .getMvStore();
    }

    Connection connection() {
        return connection;
    }

    /**
     * Makes sure that the last commit is found after a crash. When H2 2.5 puts a commit into reused space, the header
     * that it writes still names the commit before, and recovery stops there. It has no public way to write the header.
     */
    void pointHeaderAtLastCommit() {
        try {
            Method write = RandomAccessStore.class.getDeclaredMethod("writeStoreHeader");
            write.setAccessible(true);
            write.invoke(pages.getFileStore());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot write H2's file header", e);
        }
    }

    /** Has the next commit take along some pages that are the last in use in their chunks, which frees those. */
    void gatherStrayPages() {
        pages.compact(LEAST_USED_PERCENT, BYTES_MOVED_AT_ONCE);
    }

    boolean isMostlyUnused() {
        return pages.getFillRate() * pages.getFileStore().getChunksFillRate() < LEAST_USED_PERCENT * 100;
    }

    /** H2 writes a new file beside the old one, and swaps them once it is whole. */
    void rewriteAndShutDown() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SHUTDOWN COMPACT");
        }
    }
}
