package dev.lockstep.app.store;

import org.h2.mvstore.MVStore;

/**
 * A point in the history of one database. Both numbers survive a compaction.
 *
 * @param database a random number that tells one database from another, or 0 until it has been given one
 * @param version H2's count of its writes to the file
 */
record Commit(int database, long version) {
    static final Commit NONE = new Commit(0, 0);

    static Commit lastOf(MVStore pages) {
        return new Commit(pages.getStoreVersion(), pages.getFileStore().lastChunkVersion());
    }

    boolean precedes(Commit other) {
        return database == other.database && version < other.version;
    }

    boolean includes(Commit earlier) {
        return database == earlier.database && version >= earlier.version;
    }
}
