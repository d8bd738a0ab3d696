package dev.lockstep.app.store;

import dev.lockstep.training.Score;
import dev.lockstep.training.Scores;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jspecify.annotations.Nullable;

/** What the tables have in common. */
final class Rows {
    private static final int FIGURES = 3;

    private Rows() {}

    /** It starts with a letter, so that no spreadsheet takes one like 123e45678901 for a number. */
    static String newId() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong(0xa000_0000_0000L, 1L << 48));
    }

    /** No sequence is needed, since one process writes at a time. */
    static long nextNumber(Handle handle, String table) {
        return handle.select("SELECT MAX(number) FROM " + table)
                .map((row, context) -> row.getLong(1) + 1)
                .one();
    }

    /** The lowest key of a run's epochs and pieces. */
    static long firstKey(long runNumber) {
        return runNumber << Integer.SIZE;
    }

    static long lastKey(long runNumber) {
        return firstKey(runNumber + 1) - 1;
    }

    static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    static Argument argument(Scores scores) {
        return (position, statement, context) -> statement.setObject(position, array(scores));
    }

    static Scores scores(ResultSet row, String column) throws SQLException {
        Double[] array = row.getObject(column, Double[].class);
        return new Scores(score(array, 0), array.length > 2 * FIGURES ? score(array, 2) : null, score(array, 1));
    }

    private static Double[] array(Scores scores) {
        Score validation = scores.validation();
        Score[] splits = validation == null
                ? new Score[] {scores.train(), scores.test()}
                : new Score[] {scores.train(), scores.test(), validation};
        Double[] array = new Double[splits.length * FIGURES];
        int at = 0;
        for (Score split : splits) {
            array[at++] = split.loss();
            array[at++] = split.accuracy();
            array[at++] = split.balancedAccuracy();
        }
        return array;
    }

    private static Score score(Double[] array, int split) {
        return new Score(metric -> array[split * FIGURES + metric.ordinal()]);
    }
}
