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

/** Turns rows into records. A {@code clause} is SQL of ours that follows the table's name. */
record Queries(Handle handle, Owners owners) {

    List<Experiment> experiments(String clause, Object... arguments) {
        return handle.select("SELECT * FROM experiment " + clause, arguments)
                .map((row, context) -> experiment(row))
                .list();
    }

    List<Run> runs(String clause, Object... arguments) {
        return handle.select("SELECT * FROM run " + clause, arguments)
                .map((row, context) -> run(row))
                .list();
    }

    List<Epoch> epochs(long runNumber, int count) {
        long first = Rows.firstKey(runNumber);
        return handle.select("SELECT * FROM epoch WHERE id BETWEEN ? AND ? ORDER BY id", first, first + count)
                .map((row, context) -> epoch(row))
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
                Rows.instantOrNull(row, "ENDED"));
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
                Rows.instantOrNull(row, "ENDED"),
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

    private static @Nullable RunProgress progress(ResultSet row) throws SQLException {
        int epochs = row.getInt("EPOCHS");
        if (epochs == 0) {
            return null;
        }
        return new RunProgress(
                epochs,
                row.getDouble("TRAIN_SECONDS"),
                Rows.scores(row, "LAST_SCORES"),
                Rows.scores(row, "BEST_SCORES"),
                Rows.scores(row, "KEPT_SCORES"));
    }

    private static Epoch epoch(ResultSet row) throws SQLException {
        Scores scores = Rows.scores(row, "SCORES");
        return new Epoch(
                (int) row.getLong("ID"),
                scores.train(),
                scores.validation(),
                scores.test(),
                row.getDouble("TRAIN_SECONDS"),
                row.getDouble("EVALUATION_SECONDS"));
    }
}
