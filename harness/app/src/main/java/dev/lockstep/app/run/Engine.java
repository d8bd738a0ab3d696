package dev.lockstep.app.run;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.RunData;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Version;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.TrialExecutor;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import dev.lockstep.training.worker.WorkerPool;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Conducts one experiment for any command. It owns the workers, records each run with its provenance, makes the
 * cross-checks, reports progress and stops on request. A command only decides what to do next and what to conclude.
 *
 * <p>A job that does not finish throws {@link WorkerFailure}. Once the user has stopped the experiment, every job does.
 * Jobs may be started from several threads.
 */
public final class Engine implements AutoCloseable {
    private final Store store;
    private final Experiment.Kind kind;
    private final Plan plan;
    private final int threads;
    private final Watcher watcher;
    private final Cancellation cancellation;
    private final ExperimentLog log;
    private final RunData data;
    private final Map<String, Installed> builds = new ConcurrentHashMap<>();
    private final Map<List<Object>, BriefCheck> passedChecks = new ConcurrentHashMap<>();
    private final Set<Installed> withStoredWeights = ConcurrentHashMap.newKeySet();

    private WorkerPool workers;
    private TrialExecutor executor;
    private @Nullable GitState git;
    private String position = "";

    /** A finished stretch of training, and what it ran on. */
    public record Trained(Outcome outcome, Platform platform) {}

    /** Starts the experiment in the store. A sweep goes on with the earlier one of its name. */
    public Engine(
            Store store, Experiment.Kind kind, Plan plan, int threads, Watcher watcher, Cancellation cancellation) {
        this.store = store;
        this.kind = kind;
        this.plan = plan;
        this.threads = threads;
        this.watcher = watcher;
        this.cancellation = cancellation;
        String name = plan.spec().name();
        log = kind == Experiment.Kind.SWEEP
                ? store.resumeExperiment(kind, name, name)
                : store.startExperiment(kind, name);
        data = RunData.of(plan.data().info().hash(), plan.data().info());
        workers = newPool(1);
        executor = workers;
    }

    public Store store() {
        return store;
    }

    public Plan plan() {
        return plan;
    }

    public int threads() {
        return threads;
    }

    public ExperimentLog log() {
        return log;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** Keeps several workers, where the default of one lets times be compared. Call it before the first job. */
    public TrialExecutor useWorkers(int count, String... jvmOptions) {
        workers = newPool(count, jvmOptions);
        return use(workers);
    }

    /** Trains and checks on a cluster, which this engine then closes. Call it before the first job. */
    public TrialExecutor use(TrialExecutor cluster) {
        executor = cluster;
        return cluster;
    }

    /** Says that the command has come to this step, counted from 0, so that each status can show how much is left. */
    public void step(int index, int total) {
        position = total > 1 ? "[" + (index + 1) + "/" + total + "] " : "";
    }

    public void status(String text) {
        watcher.status(position + text);
    }

    public void message(String text) {
        watcher.message(text);
    }

    public synchronized GitState git() {
        if (git == null) {
            git = GitState.of(plan.project());
        }
        return git;
    }

    public Provenance provenance(Installed implementation) {
        return new Provenance(implementation.buildHash(), Version.CURRENT, git().commit(), git().dirty());
    }

    /** Stores the start of a run of the plan's own spec, which has the machine to itself. */
    public RunLog begin(Installed implementation, long seed) {
        return begin(plan.spec(), implementation, seed, null, false);
    }

    public RunLog begin(Spec spec, Installed implementation, long seed, @Nullable Trial trial, boolean sharedMachine) {
        return log.startRun(new NewRun(
                implementation.name(),
                seed,
                Json.MAPPER.valueToTree(spec.toMap()),
                data,
                provenance(implementation),
                trial,
                sharedMachine));
    }

    /**
     * Trains, and stores each epoch and how the run ended, also when it fails.
     *
     * @param afterCommit hears of each epoch once it is on disk, on the store's thread
     */
    public Trained train(Installed implementation, RunLog run, TrainJob job, Consumer<Epoch> afterCommit) {
        AtomicReference<Platform> ranOn = new AtomicReference<>();
        Progress recording = new Progress() {
            @Override
            public void started(Platform platform) {
                ranOn.set(platform);
                run.platform(platform);
            }

            @Override
            public void epochDone(Epoch epoch) {
                run.epoch(epoch);
                run.afterCommit(() -> afterCommit.accept(epoch));
            }
        };
        Outcome outcome = asPartOf(run, () -> executor.train(keyOf(implementation), job, recording));
        // Dozens of models for each CI job would swell a store that is carried from job to job.
        boolean inCi = kind == Experiment.Kind.GATE || kind == Experiment.Kind.BASELINE;
        run.finish(inCi && !withStoredWeights.add(implementation) ? outcome.withoutWeights() : outcome);
        return new Trained(outcome, Objects.requireNonNull(ranOn.get()));
    }

    /** A worker that dies in the check has not shown that it is right, so it fails. */
    public CheckResult check(Installed implementation, Plan checked, Depth depth) {
        try {
            return cancellation.run(() -> executor.check(keyOf(implementation), checked.checkJob(threads, depth)));
        } catch (WorkerFailure failure) {
            return CheckResult.withoutSteps(
                    implementation.name(),
                    depth,
                    CheckResult.Verdict.FAILED,
                    "did not finish: " + failure.reasonUnlessInterrupted());
        }
    }

    /**
     * The brief check before a trial's first epoch; a failure of any kind is stored as the run's. Trials that one check
     * stands for share its pass.
     */
    public BriefCheck checkTrial(Installed implementation, RunLog run, Plan trial) {
        List<Object> covered = coveredByOneCheck(implementation, trial.spec());
        BriefCheck check = passedChecks.get(covered);
        if (check == null) {
            check = BriefCheck.of(asPartOf(
                    run, () -> executor.check(keyOf(implementation), trial.checkJob(threads, Depth.BRIEF))));
        }
        run.check(check);
        switch (check.verdict()) {
            case PASSED -> passedChecks.put(covered, check);
            case FAILED -> run.fail("failed its check: " + check.summary());
            case NOT_CHECKED -> {}
        }
        return check;
    }

    /** Any other job on the implementation's worker, which is started if there is none. */
    public <T> T onWorker(Installed implementation, Function<Worker, T> job) {
        return cancellation.run(() -> workers.lend(keyOf(implementation), job));
    }

    /** As {@link #onWorker}, in a process that has done nothing before and has no other worker beside it. */
    public <T> T onFreshWorker(Installed implementation, Function<Worker, T> job) {
        workers.close();
        return onWorker(implementation, job);
    }

    /** Stores the conclusion, and waits until everything is on disk. */
    public Experiment finish(Experiment.Status status, String headline, @Nullable String bestRunId) {
        log.finish(status, headline, bestRunId);
        store.flush();
        return store.experiment(log.id());
    }

    @Override
    public void close() {
        executor.close();
    }

    private <T> T asPartOf(RunLog run, Supplier<T> job) {
        try {
            return cancellation.run(job);
        } catch (WorkerFailure failure) {
            if (failure.interrupted()) {
                run.interrupt();
            } else {
                run.fail(failure.reason());
            }
            throw failure;
        }
    }

    /**
     * Any setting may hide or show a plug-in's bug. Lockstep's own implementations are tested on all shapes and rates,
     * so they are checked once for each formula.
     */
    private static List<Object> coveredByOneCheck(Installed implementation, Spec spec) {
        return implementation.isBuiltIn()
                ? List.of(
                        implementation.name(),
                        spec.activation(),
                        spec.loss(),
                        spec.optimizer(),
                        spec.momentum() > 0,
                        spec.weightDecay() > 0)
                : List.of(implementation.name(), spec.toMap());
    }

    private WorkerPool newPool(int count, String... jvmOptions) {
        return new WorkerPool(
                count, key -> Objects.requireNonNull(builds.get(key)).start(threads, jvmOptions));
    }

    /** An old build that a gate compares with has the name of the new one, and must not get its worker. */
    private String keyOf(Installed implementation) {
        String key = implementation.name() + (plan.implementations().contains(implementation) ? "" : "\nold build");
        builds.put(key, implementation);
        return key;
    }
}
