package dev.lockstep.app.store;

import dev.lockstep.app.support.Json;
import dev.lockstep.training.Checkpoint;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * Writes one run. Every method returns at once, and the writes keep their order. A run that is never ended reads as
 * interrupted once its {@link Store} is closed or its process is gone.
 */
public final class RunLog {
    private final Database database;
    private final String id;
    private volatile CompletableFuture<Void> committed = CompletableFuture.completedFuture(null);

    /** Appended to by callers, and guarded by itself. */
    private final List<Epoch> epochs = new ArrayList<>();

    // These belong to the database's thread.
    private long number;
    private int epochsWritten;
    private @Nullable RunProgress progress;

    private RunLog(Database database, String id) {
        this.database = database;
        this.id = id;
    }

    static RunLog start(Database database, long owner, String experimentId, NewRun run) {
        RunLog log = new RunLog(database, RowKeys.newId());
        long started = System.currentTimeMillis();
        log.write(tables -> log.insert(tables, owner, experimentId, run, started));
        return log;
    }

    /** On the database's thread. Takes the run over, and drops what it did after its checkpoint. */
    static RunLog resume(Database database, Tables tables, long owner, Run run) {
        RunLog log = new RunLog(database, run.id());
        log.number = run.number();
        log.epochsWritten = Artifact.CHECKPOINT
                .load(tables, run.number())
                .map(Checkpoint::epochsDone)
                .orElse(0);
        for (Epoch epoch : tables.epochs(run.number(), log.epochsWritten)) {
            log.epochs.add(epoch);
            log.progress = RunProgress.after(log.progress, epoch);
        }
        tables.execute(
                "DELETE FROM epoch WHERE id > ? AND id <= ?",
                RowKeys.first(run.number()) + log.epochsWritten,
                RowKeys.last(run.number()));
        log.update(tables, "status = 'RUNNING', owner = ?, ended = NULL, failure = NULL", owner);
        log.updateProgress(tables);
        return log;
    }

    public String id() {
        return id;
    }

    /** The epochs so far, committed or not. */
    public List<Epoch> epochs() {
        synchronized (epochs) {
            return List.copyOf(epochs);
        }
    }

    /**
     * Completes when all that was written so far is on disk. What is chained to it runs on the store's thread, so keep
     * that short. Commits are spaced out: to wait, call {@link Store#flush()}, which commits at once.
     */
    public CompletableFuture<Void> committed() {
        return committed;
    }

    /** Runs {@code show} when all that was written so far is on disk, and never if it could not be stored. */
    @SuppressWarnings("FutureReturnValueIgnored") // The store throws a failed write at its next write, flush or close.
    public void afterCommit(Runnable show) {
        committed.thenRun(show);
    }

    public void platform(Platform platform) {
        write(tables -> update(
                tables,
                "library = ?, code_path = ?, jvm = ?, os = ?, cpu = ?, cores = ?, threads = ?",
                platform.library(),
                platform.codePath(),
                platform.jvm(),
                platform.os(),
                platform.cpu(),
                platform.cores(),
                platform.threads()));
    }

    /** May come after the run has ended. */
    public void check(BriefCheck check) {
        write(tables -> update(
                tables, "check_verdict = ?, check_summary = ?", check.verdict().name(), check.summary()));
    }

    /** For a run that began alone and was joined by others. */
    public void sharedMachine() {
        write(tables -> update(tables, "shared_machine = TRUE"));
    }

    /** An epoch that is already here, as from a task that was tried again, is passed over. */
    public void epoch(Epoch epoch) {
        synchronized (epochs) {
            if (epoch.number() <= epochs.size()) {
                return;
            }
            if (epoch.number() != epochs.size() + 1) {
                throw new IllegalArgumentException("Epoch " + epoch.number() + " cannot follow " + epochs.size());
            }
            epochs.add(epoch);
        }
        write(this::insertEpochs);
    }

    /** Stores the model. A paused run stays running, with its checkpoint, for more epochs or for {@link #prune()}. */
    public void finish(Outcome outcome) {
        Run.Status status = switch (outcome.ending()) {
            case PAUSED -> Run.Status.RUNNING;
            case DIVERGED -> Run.Status.DIVERGED;
            case ALL_EPOCHS, SEPARATED, OUT_OF_PATIENCE -> Run.Status.FINISHED;
        };
        Long ended = status == Run.Status.RUNNING ? null : System.currentTimeMillis();
        write(tables -> {
            replaceModel(tables, outcome);
            update(
                    tables,
                    "status = ?, ended = ?, ending = ?, kept_epoch = ?,"
                            + " peak_memory_bytes = GREATEST(peak_memory_bytes, ?)",
                    status.name(),
                    ended,
                    outcome.ending().name(),
                    outcome.keptEpoch(),
                    outcome.peakMemoryBytes());
            keep(tables, outcome.keptEpoch());
        });
    }

    /** The run keeps its checkpoint, so a later sweep can resume it. */
    public void prune() {
        end(Run.Status.PRUNED, null);
    }

    public void fail(String reason) {
        end(Run.Status.FAILED, reason);
    }

    public void interrupt() {
        end(Run.Status.INTERRUPTED, null);
    }

    private void end(Run.Status status, @Nullable String failure) {
        long ended = System.currentTimeMillis();
        write(tables -> update(tables, "status = ?, failure = ?, ended = ?", status.name(), failure, ended));
    }

    private void write(Consumer<Tables> work) {
        committed = database.write(work);
    }

    private void insert(Tables tables, long owner, String experimentId, NewRun run, long started) {
        RunData data = run.data();
        tables.execute(
                "INSERT INTO data_info SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM data_info WHERE id = ?)",
                data.infoId(),
                data.infoJson(),
                data.infoId());
        number = tables.nextNumber("run");
        Provenance provenance = run.provenance();
        Trial trial = run.trial();
        tables.execute(
                """
                INSERT INTO run (number, id, experiment, implementation, seed, spec, data_hash, data_info, build_hash,
                    lockstep_version, git_commit, git_dirty, trial_key, trial_number, shared_machine, owner, started, status)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'RUNNING')""",
                number,
                id,
                experimentId,
                run.implementation(),
                run.seed(),
                Json.MAPPER.writeValueAsString(run.spec()),
                data.hash(),
                data.infoId(),
                provenance.buildHash(),
                provenance.lockstepVersion(),
                provenance.gitCommit(),
                provenance.gitDirty(),
                trial == null ? null : trial.key(),
                trial == null ? null : trial.number(),
                run.sharedMachine(),
                owner,
                started);
    }

    /** The first of a group's epochs writes them all, so that the run's row changes once. */
    private void insertEpochs(Tables tables) {
        List<Epoch> fresh;
        synchronized (epochs) {
            fresh = List.copyOf(epochs.subList(epochsWritten, epochs.size()));
        }
        if (fresh.isEmpty()) {
            return;
        }
        try (PreparedBatch batch = tables.handle().prepareBatch("INSERT INTO epoch VALUES (?, ?, ?, ?)")) {
            for (Epoch epoch : fresh) {
                batch.bind(0, RowKeys.first(number) + epoch.number())
                        .bind(1, tables.scores().argument(epoch.scores()))
                        .bind(2, epoch.trainSeconds())
                        .bind(3, epoch.evaluationSeconds())
                        .add();
                progress = RunProgress.after(progress, epoch);
            }
            batch.execute();
        }
        epochsWritten += fresh.size();
        updateProgress(tables);
    }

    private void keep(Tables tables, int keptEpoch) {
        if (progress != null && keptEpoch > 0) {
            RunProgress keeping;
            synchronized (epochs) {
                keeping = progress.keeping(epochs.get(keptEpoch - 1));
            }
            if (!keeping.equals(progress)) {
                progress = keeping;
                updateProgress(tables);
            }
        }
    }

    private void updateProgress(Tables tables) {
        if (progress == null) {
            update(tables, "epochs = 0, train_seconds = 0");
            return;
        }
        update(
                tables,
                "epochs = ?, train_seconds = ?, last_scores = ?, best_scores = ?, kept_scores = ?",
                progress.epochs(),
                progress.trainSeconds(),
                tables.scores().argument(progress.last()),
                tables.scores().argument(progress.best()),
                tables.scores().argument(progress.kept()));
    }

    private void replaceModel(Tables tables, Outcome outcome) {
        Artifact.deleteAll(tables, number);
        if (outcome.parameters().length > 0) {
            Artifact.WEIGHTS.insert(tables, number, outcome.parameters());
        }
        Artifact.CONFUSION.insert(tables, number, outcome.confusion());
        if (!outcome.mistakes().isEmpty()) {
            Artifact.MISTAKES.insert(tables, number, outcome.mistakes());
        }
        if (!outcome.frames().isEmpty()) {
            Artifact.FRAMES.insert(tables, number, outcome.frames());
        }
        if (outcome.checkpoint() != null) {
            Artifact.CHECKPOINT.insert(tables, number, outcome.checkpoint());
        }
    }

    private void update(Tables tables, String assignments, @Nullable Object... values) {
        Object[] arguments = Arrays.copyOf(values, values.length + 1);
        arguments[values.length] = number;
        tables.execute("UPDATE run SET " + assignments + " WHERE number = ?", arguments);
    }
}
