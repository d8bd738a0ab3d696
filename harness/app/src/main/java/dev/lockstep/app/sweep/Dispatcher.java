package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Recording;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.TrialExecutor;
import dev.lockstep.training.worker.WorkerFailure;
import dev.lockstep.training.worker.WorkerPool;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hands trials to the executor, a thread for each, and stores what comes back. Nothing starts until a trial needs it. */
final class Dispatcher implements AutoCloseable {
    private static final int MILLIS_BETWEEN_LOOKS = 100;
    /** With a worker on every core, running slow code while the compiler works only takes the compiler's time. */
    private static final String COMPILE_IN_FOREGROUND = "-Xbatch";

    /** How a stretch of a trial ended. */
    sealed interface Ended {
        TrialRun trial();
    }

    record Trained(TrialRun trial, List<Epoch> epochs, Outcome.Ending ending) implements Ended {}

    record Failed(TrialRun trial, WorkerFailure failure) implements Ended {}

    record FailedItsCheck(TrialRun trial, String summary) implements Ended {}

    private final Plan plan;
    private final Store store;
    private final Recorder recorder;
    private final SweepOptions options;
    private final int localJobs;
    private final TrialChecks checks;
    private final Map<String, Installed> implementations;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletionService<Ended> ended = new ExecutorCompletionService<>(threads);
    private @Nullable TrialExecutor executor;
    private int running;

    Dispatcher(Plan plan, Store store, Recorder recorder, SweepOptions options, int localJobs) {
        this.plan = plan;
        this.store = store;
        this.recorder = recorder;
        this.options = options;
        this.localJobs = localJobs;
        checks = new TrialChecks(options.threads());
        implementations =
                plan.implementations().stream().collect(Collectors.toMap(Installed::name, Function.identity()));
    }

    int running() {
        return running;
    }

    boolean hasRoom() {
        return running < (options.jobs() > 0 ? options.jobs() : executor().capacity());
    }

    /** {@code afterEpoch} runs on the store's thread as each epoch is committed. */
    void start(TrialRun trial, int lastEpoch, Runnable afterEpoch) {
        TrialExecutor where = executor();
        Configuration configuration = trial.configuration;
        boolean shared = options.sparkMaster() != null || localJobs > 1;
        RunLog log = trial.open(
                store,
                () -> recorder.begin(
                        configuration.spec,
                        installed(trial.implementation),
                        trial.seed,
                        new Trial(trial.key, configuration.number),
                        shared));
        if (shared && trial.wasStored()) {
            log.sharedMachine();
        }
        Plan own = plan.with(configuration.spec);
        TrainJob job = new TrainJob(
                plan.data().file().toString(),
                own.recipe(),
                trial.seed,
                options.threads(),
                /* keepBest= */ true,
                /* illustrated= */ false,
                lastEpoch,
                trial.checkpoint(store, log));
        Recording recording = new Recording(log, epoch -> afterEpoch.run());
        Future<Ended> _ = ended.submit(() -> {
            try {
                // The check comes first, so that no stored epoch lacks its verdict, however the sweep is stopped.
                if (job.resumeFrom() == null) {
                    BriefCheck check = checks.check(where, installed(trial.implementation), own);
                    log.check(check);
                    if (check.failed()) {
                        log.fail("failed its check: " + check.summary());
                        return new FailedItsCheck(trial, check.summary());
                    }
                }
                Outcome outcome = where.train(trial.implementation, job, recording);
                log.finish(outcome);
                return new Trained(trial, log.epochs(), outcome.ending());
            } catch (WorkerFailure failure) {
                recording.fail(failure);
                return new Failed(trial, failure);
            }
        });
        running++;
    }

    /** The next stretch to end, if one does in a moment. */
    Optional<Ended> next() throws InterruptedException {
        Future<Ended> next = ended.poll(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
        if (next == null) {
            return Optional.empty();
        }
        running--;
        try {
            return Optional.of(next.get());
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException known ? known : new IllegalStateException(e.getCause());
        }
    }

    private TrialExecutor executor() {
        if (executor == null) {
            String master = options.sparkMaster();
            int threadsEach = options.threads();
            executor = master == null
                    ? new WorkerPool(localJobs, name -> installed(name).start(threadsEach, COMPILE_IN_FOREGROUND))
                    : SparkDriver.connect(master, plan, threadsEach);
        }
        return executor;
    }

    private Installed installed(String name) {
        return Objects.requireNonNull(implementations.get(name));
    }

    /** Ends what is still training, which leaves those runs for the next sweep. Nothing can start afterwards. */
    void interrupt() {
        threads.shutdownNow();
    }

    @Override
    public void close() {
        interrupt();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (executor != null) {
            executor.close();
        }
    }
}
