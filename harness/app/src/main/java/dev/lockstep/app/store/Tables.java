package dev.lockstep.app.store;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Scores;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The database's tables during one turn: runs statements, and turns rows into records. A {@code clause} is our own SQL, which follows the table's name. */
record Tables(Handle handle, Owners owners, ScoreLayout scores) {

    void execute(String sql, @Nullable Object... arguments) {
        handle.execute(sql, arguments);
    }

    /** The first column of each row. */
    List<String> texts(String sql, Object... arguments) {
        return handle.select(sql, arguments).map((row, _) -> row.getString(1)).list();
    }

    /** No sequence is needed, since one process writes at a time. */
    long nextNumber(String table) {
        return handle.select("SELECT MAX(number) FROM " + table)
                .map((row, _) -> row.getLong(1) + 1)
                .one();
    }

    List<Experiment> experiments(String clause, Object... arguments) {
        return handle.select("SELECT * FROM experiment " + clause, arguments)
                .map((row, _) -> experiment(row))
                .list();
    }

    List<Run> runs(String clause, Object... arguments) {
        return handle.select("SELECT * FROM run " + clause, arguments)
                .map((row, _) -> run(row))
                .list();
    }

    List<Epoch> epochs(Run run) {
        return epochs(run.number(), run.epochCount());
    }

    List<Epoch> epochs(long runNumber, int count) {
        long first = RowKeys.first(runNumber);
        return handle.select("SELECT * FROM epoch WHERE id BETWEEN ? AND ? ORDER BY id", first, first + count)
                .map((row, _) -> epoch(row))
                .list();
    }

    private Experiment experiment(ResultSet row) throws SQLException {
        return new Experiment(
                row.getString("ID"),
                Experiment.Kind.valueOf(row.getString("KIND")),
                row.getString("NAME"),
                Experiment.Status.valueOf(status(row)),
                row.getString("HEADLINE"),
                row.getString("BEST_RUN"),
                Instant.ofEpochMilli(row.getLong("STARTED")),
                instantOrNull(row, "ENDED"));
    }

    private Run run(ResultSet row) throws SQLException {
        String trialKey = row.getString("TRIAL_KEY");
        String ending = row.getString("ENDING");
        return new Run(
                row.getLong("NUMBER"),
                row.getString("ID"),
                row.getString("EXPERIMENT"),
                row.getString("IMPLEMENTATION"),
                row.getLong("SEED"),
                row.getString("SPEC"),
                row.getString("DATA_HASH"),
                row.getString("DATA_INFO"),
                new Provenance(
                        row.getString("BUILD_HASH"),
                        row.getString("LOCKSTEP_VERSION"),
                        row.getString("GIT_COMMIT"),
                        row.getBoolean("GIT_DIRTY")),
                trialKey == null ? null : new Trial(trialKey, row.getInt("TRIAL_NUMBER")),
                row.getBoolean("SHARED_MACHINE"),
                Run.Status.valueOf(status(row)),
                Instant.ofEpochMilli(row.getLong("STARTED")),
                instantOrNull(row, "ENDED"),
                row.getString("FAILURE"),
                ending == null ? null : Outcome.Ending.valueOf(ending),
                row.getInt("KEPT_EPOCH"),
                row.getLong("PEAK_MEMORY_BYTES"),
                new BriefCheck(
                        BriefCheck.Verdict.valueOf(row.getString("CHECK_VERDICT")), row.getString("CHECK_SUMMARY")),
                platform(row),
                progress(row));
    }

    /** An owner cannot commit while we hold the database, so one that is gone now left this row as it is. */
    private String status(ResultSet row) throws SQLException {
        String status = row.getString("STATUS");
        return status.equals("RUNNING") && !owners.isAlive(row.getLong("OWNER")) ? "INTERRUPTED" : status;
    }

    private static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    private static @Nullable Platform platform(ResultSet row) throws SQLException {
        String library = row.getString("LIBRARY");
        if (library == null) {
            return null;
        }
        return new Platform(
                library,
                row.getString("CODE_PATH"),
                row.getString("JVM"),
                row.getString("OS"),
                row.getString("CPU"),
                row.getInt("CORES"),
                row.getInt("THREADS"));
    }

    private @Nullable RunProgress progress(ResultSet row) throws SQLException {
        int epochs = row.getInt("EPOCHS");
        if (epochs == 0) {
            return null;
        }
        return new RunProgress(
                epochs,
                row.getDouble("TRAIN_SECONDS"),
                scores.read(row, "LAST_SCORES"),
                scores.read(row, "BEST_SCORES"),
                scores.read(row, "KEPT_SCORES"));
    }

    private Epoch epoch(ResultSet row) throws SQLException {
        Scores splits = scores.read(row, "SCORES");
        return new Epoch(
                (int) row.getLong("ID"),
                splits.train(),
                splits.validation(),
                splits.test(),
                row.getDouble("TRAIN_SECONDS"),
                row.getDouble("EVALUATION_SECONDS"));
    }
}
