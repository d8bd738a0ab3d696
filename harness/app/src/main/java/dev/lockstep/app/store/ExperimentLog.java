package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one experiment. Every method returns at once, and the writes keep their order. An experiment that is never
 * finished reads as interrupted once its {@link Store} is closed or its process is gone.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The store throws a failed write at its next write, flush or close.
public final class ExperimentLog {
    private final Database database;
    private final long owner;
    private final String id;

    private ExperimentLog(Database database, long owner, String id) {
        this.database = database;
        this.owner = owner;
        this.id = id;
    }

    static ExperimentLog start(Database database, long owner, Experiment.Kind kind, String name) {
        ExperimentLog log = new ExperimentLog(database, owner, RowKeys.newId());
        long started = System.currentTimeMillis();
        database.write(tables -> log.insert(tables, kind, name, null, started));
        return log;
    }

    /** On the database's thread, so that two processes cannot both take the experiment. */
    static ExperimentLog resume(
            Database database, Tables tables, long owner, Experiment.Kind kind, String name, String key) {
        long now = System.currentTimeMillis();
        List<Experiment> earlier = tables.experiments("WHERE resume_key = ?", key);
        if (earlier.isEmpty()) {
            ExperimentLog log = new ExperimentLog(database, owner, RowKeys.newId());
            log.insert(tables, kind, name, key, now);
            return log;
        }
        Experiment found = earlier.get(0);
        if (found.status() == Experiment.Status.RUNNING) {
            throw new BadInput("The " + kind.label() + " " + name
                    + " is running in another process. Wait for it to end, or stop it.");
        }
        tables.execute(
                "UPDATE experiment SET number = ?, name = ?, status = 'RUNNING', owner = ?, started = ?, ended = NULL"
                        + " WHERE id = ?",
                tables.nextNumber("experiment"),
                name,
                owner,
                now,
                found.id());
        return new ExperimentLog(database, owner, found.id());
    }

    public String id() {
        return id;
    }

    public RunLog startRun(NewRun run) {
        return RunLog.start(database, owner, id, run);
    }

    /** Stores anything that {@link Json#MAPPER} writes, in place of an earlier attachment of that name. */
    public void attach(String name, Object value) {
        String json = Json.MAPPER.writeValueAsString(value);
        database.write(tables -> tables.execute("MERGE INTO attachment VALUES (?, ?, ?)", id, name, json));
    }

    /** The result so far. */
    public void headline(String headline, @Nullable String bestRunId) {
        database.write(tables -> tables.execute(
                "UPDATE experiment SET headline = ?, best_run = ? WHERE id = ?", headline, bestRunId, id));
    }

    public void finish(Experiment.Status status, String headline, @Nullable String bestRunId) {
        long ended = System.currentTimeMillis();
        database.write(tables -> tables.execute(
                "UPDATE experiment SET status = ?, headline = ?, best_run = ?, ended = ? WHERE id = ?",
                status.name(),
                headline,
                bestRunId,
                ended,
                id));
    }

    private void insert(Tables tables, Experiment.Kind kind, String name, @Nullable String resumeKey, long started) {
        tables.execute(
                "INSERT INTO experiment (number, id, kind, name, resume_key, owner, started, status)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, 'RUNNING')",
                tables.nextNumber("experiment"),
                id,
                kind.name(),
                name,
                resumeKey,
                owner,
                started);
    }
}
