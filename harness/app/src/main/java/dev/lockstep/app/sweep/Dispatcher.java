package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.TrialExecutor;
import dev.lockstep.training.worker.WorkerFailure;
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

    private final Engine engine;
    private final SweepOptions options;
    private final int localJobs;

    private final Map<String, Installed> implementations;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletionService<Ended> ended = new ExecutorCompletionService<>(threads);
    private @Nullable TrialExecutor executor;
    private int running;

    Dispatcher(Engine engine, SweepOptions options, int localJobs) {
        this.engine = engine;
        this.options = options;
        this.localJobs = localJobs;

        implementations = engine.plan().implementations().stream()
                .collect(Collectors.toMap(Installed::name, Function.identity()));
    }

    int running() {
        return running;
    }

    boolean hasRoom() {
        return running < (options.jobs() > 0 ? options.jobs() : executor().capacity());
    }

    /** {@code afterEpoch} runs on the store's thread as each epoch is committed. */
    void start(TrialRun trial, int lastEpoch, Runnable afterEpoch) {
        TrialExecutor _ = executor();
        Store store = engine.store();
        Installed implementation = Objects.requireNonNull(implementations.get(trial.implementation));
        Configuration configuration = trial.configuration;
        boolean shared = options.sparkMaster() != null || localJobs > 1;
        RunLog log = trial.open(
                store,
                () -> engine.begin(
                        configuration.spec,
                        implementation,
                        trial.seed,
                        new Trial(trial.key, configuration.number),
                        shared));
        if (shared && trial.wasStored()) {
            log.sharedMachine();
        }
        Plan own = engine.plan().with(configuration.spec);
        TrainJob job = new TrainJob(
                own.data().file().toString(),
                own.recipe(),
                trial.seed,
                options.threads(),
                /* keepBest= */ true,
                /* illustrated= */ false,
                lastEpoch,
                trial.checkpoint(store, log));

        Future<Ended> _ = ended.submit(() -> {
            try {
                // The check comes first, so that no stored epoch lacks its verdict, however the sweep is stopped.
                if (job.resumeFrom() == null) {
                    BriefCheck check = engine.checkTrial(implementation, log, own);
                    if (check.failed()) {

                        return new FailedItsCheck(trial, check.summary());
                    }
                }
                Outcome outcome = engine.train(implementation, log, job, _ -> afterEpoch.run())
                        .outcome();
                return new Trained(trial, log.epochs(), outcome.ending());
            } catch (WorkerFailure failure) {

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
            executor = master == null
                    ? engine.useWorkers(localJobs, COMPILE_IN_FOREGROUND)
                    : engine.use(SparkDriver.connect(master, engine.plan(), engine.threads()));
        }
        return executor;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
