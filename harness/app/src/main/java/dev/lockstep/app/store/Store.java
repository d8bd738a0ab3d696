package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.Checkpoint;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Experiments, runs, epochs and models in one H2 file, which any number of threads and processes may use at once.
 * Writes return at once and are committed in groups; a read sees every write that this store was given before it.
 * Lists are in the order of starting, oldest first.
 */
public final class Store implements AutoCloseable {
    private static final int RUNS_PER_TURN = 500;
    private static final String LATEST = "ORDER BY number DESC LIMIT 1";
    private static final String BY_PREFIX = "WHERE id >= ? AND id < ? LIMIT 5";

    private final StoreFolder folder;
    private final LockFile locks;
    private final FileLock owner;
    private final Owners owners;
    private final Database database;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Consumer<String> notices = _ -> {};

    private Store(StoreFolder folder) throws IOException {
        this.folder = folder;
        folder.prepare();
        locks = LockFile.in(folder);
        owner = locks.newOwner();
        owners = new Owners(locks);
        database = new Database(folder, new Lease(folder, locks, owners, text -> notices.accept(text)));
    }

    /** Makes the store if it is missing. Returns at once, while H2 starts on the store's own thread. */
    public static Store open(Path folder) {
        try {
            return new Store(new StoreFolder(folder));
        } catch (IOException e) {
            throw new BadInput(
                    "Cannot open the store " + folder + " (" + e + "). Name another folder with --store.", e);
        }
    }

    /** For commands that only read, and should not leave an empty store behind. */
    public static Store openExisting(Path folder) {
        if (!exists(folder)) {
            throw new BadInput("There is no store in " + folder.toAbsolutePath()
                    + ". Train something with 'lockstep run', or name the store with --store.");
        }
        return open(folder);
    }

    public static boolean exists(Path folder) {
        StoreFolder store = new StoreFolder(folder);
        store.checkFormat();
        return store.hasDatabase();
    }

    /** Has the listener told when another process keeps this one waiting for seconds. Returns this store. */
    public Store onLongWait(Consumer<String> listener) {
        notices = listener;
        return this;
    }

    public Path folder() {
        return folder.path();
    }

    public ExperimentLog startExperiment(Experiment.Kind kind, String name) {
        return ExperimentLog.start(database, owner.position(), kind, name);
    }

    /**
     * Goes on with the experiment that was given this key, which becomes the latest, or starts one.
     *
     * @throws BadInput if that experiment is still running
     */
    public ExperimentLog resumeExperiment(Experiment.Kind kind, String name, String key) {
        return database.change(tables -> ExperimentLog.resume(database, tables, owner.position(), kind, name, key));
    }

    /** Goes on from a stopped run's {@link #checkpoint}, or from its start if it has none. Later epochs are dropped. */
    public RunLog resumeRun(Run run) {
        return database.change(tables -> {
            Run current = tables.runs("WHERE id = ?", run.id()).stream()
                    .filter(found -> found.status() != Run.Status.RUNNING)
                    .findFirst()
                    .orElseThrow(() -> new BadInput("Another process is using the run " + run.id() + ". Try again."));
            return RunLog.resume(database, tables, owner.position(), current);
        });
    }

    /** Commits what is pending and waits. Throws if any write was lost. */
    public void flush() {
        database.flush();
    }

    /** Throws {@link BadInput} if the store is damaged, or has been deleted or replaced since it was opened. */
    public void verify() {
        database.read(_ -> true);
    }

    /** Differs from an earlier token once what was read since then may be out of date. Does not open the database. */
    public long changeToken() {
        return locks.stamp() + owners.departures();
    }

    public List<Experiment> experiments() {
        return experimentsWhere("ORDER BY number");
    }

    /** By id, the start of one, name or {@code latest}. Throws {@link BadInput} if there is none. */
    public Experiment experiment(String reference) {
        return findExperiment(reference)
                .orElseThrow(() -> new BadInput(
                        "The store has no experiment '" + reference + "'. See 'lockstep runs --experiments'."));
    }

    public Optional<Experiment> findExperiment(String reference) {
        String word = reference.strip().toLowerCase(Locale.ROOT);
        if (word.equals("latest")) {
            return experimentsWhere(LATEST).stream().findFirst();
        }
        return experimentsWhere("WHERE name = ? " + LATEST, reference).stream()
                .findFirst()
                .or(() -> only(reference, experimentsWhere(BY_PREFIX, word, word + '~'), Experiment::id));
    }

    /** The latest experiment that trained models to be used: a run or a sweep. */
    public Optional<Experiment> latestTraining() {
        return experimentsWhere("WHERE kind IN ('RUN', 'SWEEP') " + LATEST).stream()
                .findFirst();
    }

    public <T> Optional<T> attachment(String experimentId, String name, Class<T> type) {
        return text("SELECT content FROM attachment WHERE experiment = ? AND name = ?", experimentId, name)
                .map(json -> Json.MAPPER.readValue(json, type));
    }

    public List<String> attachmentNames(String experimentId) {
        return database.read(
                tables -> tables.texts("SELECT name FROM attachment WHERE experiment = ? ORDER BY name", experimentId));
    }

    public List<Run> runs() {
        return runsWhere("ORDER BY number");
    }

    public List<Run> runs(String experimentId) {
        return runsWhere("WHERE experiment = ? ORDER BY number", experimentId);
    }

    /** The runs of every sweep. Read them once, and look them up by {@link Trial#key()}. */
    public List<Run> trials() {
        return runsWhere("WHERE trial_key IS NOT NULL ORDER BY number");
    }

    /** By id, the start of one, or {@code latest}. Throws {@link BadInput} if there is none. */
    public Run run(String reference) {
        return findRun(reference)
                .orElseThrow(() -> new BadInput("The store has no run '" + reference + "'. See 'lockstep runs'."));
    }

    public Optional<Run> findRun(String reference) {
        String word = reference.strip().toLowerCase(Locale.ROOT);
        return only(
                reference, word.equals("latest") ? runsWhere(LATEST) : runsWhere(BY_PREFIX, word, word + '~'), Run::id);
    }

    /** Those that the run had when it was read, so that they agree with its {@link Run#progress()}. */
    public List<Epoch> epochs(Run run) {
        return database.read(tables -> tables.epochs(run));
    }

    /** Reads the epochs some runs at a time, which bounds the memory and gives other processes their turns. */
    public void forEachWithEpochs(List<Run> runs, BiConsumer<Run, List<Epoch>> action) {
        for (int from = 0; from < runs.size(); from += RUNS_PER_TURN) {
            List<Run> some = runs.subList(from, Math.min(runs.size(), from + RUNS_PER_TURN));
            Iterator<List<Epoch>> epochs = database.read(
                            tables -> some.stream().map(tables::epochs).toList())
                    .iterator();
            some.forEach(run -> action.accept(run, epochs.next()));
        }
    }

    public <T> T dataInfo(Run run, Class<T> type) {
        return text("SELECT content FROM data_info WHERE id = ?", run.dataInfoId())
                .map(json -> Json.MAPPER.readValue(json, type))
                .orElseThrow(() -> new BadInput("The run " + run.id() + " has been deleted."));
    }

    /** Absent for a run that failed or was interrupted before it left a model. */
    public Optional<float[]> weights(Run run) {
        return load(Artifact.WEIGHTS, run);
    }

    /** The weights of a run that is to classify rows. Throws {@link BadInput} if it diverged or left none. */
    public float[] usableWeights(Run run) {
        return weights(run)
                .filter(weights -> run.status() != Run.Status.DIVERGED)
                .orElseThrow(() ->
                        new BadInput("The run " + run.id() + " (" + run.status().label()
                                + ") left no usable model. Choose another from 'lockstep runs', or 'best'."));
    }

    /** As {@link Outcome#confusion()}. */
    public Optional<int[]> confusion(Run run) {
        return load(Artifact.CONFUSION, run);
    }

    public List<Outcome.Mistake> mistakes(Run run) {
        return load(Artifact.MISTAKES, run).orElse(List.of());
    }

    public List<Outcome.Frame> frames(Run run) {
        return load(Artifact.FRAMES, run).orElse(List.of());
    }

    /** Where the run last paused, unless it has finished since. */
    public Optional<Checkpoint> checkpoint(Run run) {
        return load(Artifact.CHECKPOINT, run);
    }

    /**
     * Removes the runs, and the experiments with theirs. Returns the runs that went.
     *
     * @throws BadInput with nothing removed, if any of them is still running
     */
    public List<Run> delete(Collection<Run> runs, Collection<Experiment> experiments) {
        List<Run> deleted = database.change(tables -> new Deletion(tables).delete(runs, experiments));
        database.compact();
        return deleted;
    }

    /** Commits what is pending. Throws if any write was lost. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (locks) {
            try {
                database.close();
            } finally {
                locks.release(owner);
            }
        }
    }

    private <T> Optional<T> load(Artifact<T> artifact, Run run) {
        return database.read(tables -> artifact.load(tables, run.number()));
    }

    private Optional<String> text(String sql, Object... arguments) {
        return database.read(tables -> tables.texts(sql, arguments)).stream().findFirst();
    }

    private List<Experiment> experimentsWhere(String clause, Object... arguments) {
        return database.read(tables -> tables.experiments(clause, arguments));
    }

    private List<Run> runsWhere(String clause, Object... arguments) {
        return database.read(tables -> tables.runs(clause, arguments));
    }

    /** The one match of a reference. A blank reference is the start of every id, and names nothing. */
    private static <T> Optional<T> only(String reference, List<T> found, Function<T, String> id) {
        if (found.size() > 1 && !reference.isBlank()) {
            throw new BadInput("Several ids start with '" + reference + "', among them "
                    + found.stream().map(id).collect(Collectors.joining(", ")) + ". Give more of the id.");
        }
        return found.stream().findFirst().filter(_ -> !reference.isBlank());
    }
}
