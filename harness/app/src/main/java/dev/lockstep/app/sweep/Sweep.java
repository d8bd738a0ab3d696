package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.sweep.StoredSweep.FailedCheck;
import dev.lockstep.app.sweep.SweepResult.Ending;
import dev.lockstep.app.sweep.search.Halving;
import dev.lockstep.app.sweep.search.Search;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.worker.WorkerFailure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * Runs a spec's search. Going on from an earlier sweep is the same as starting: the search is replayed from its first
 * trial, and only what the store lacks is trained.
 */
public final class Sweep {
    private static final long NANOS_BETWEEN_SAVES = Duration.ofSeconds(2).toNanos();

    private final Plan plan;
    private final SweepOptions options;
    private final Store store;
    private final Watcher watcher;
    private final Duration showEvery;

    private final Halving halving;

    private final Set<String> reasonsTold = new HashSet<>();
    private final Set<String> trainedKeys = new HashSet<>();
    private final long startNanos = System.nanoTime();
    private Configurations configurations;
    private SweepProgress progress;
    private long savedNanos = startNanos - NANOS_BETWEEN_SAVES;
    private long shownNanos = startNanos;
    private String shown = "";
    private volatile boolean stopped;

    /**
     * @param plan from {@link SweepPlans#load}
     * @param showEvery the time between the watcher's lines of progress
     */
    public Sweep(Plan plan, SweepOptions options, Store store, Watcher watcher, Duration showEvery) {
        this.plan = plan;
        this.options = options;
        this.store = store;
        this.watcher = watcher;
        this.showEvery = showEvery;
        if (options.sparkMaster() != null) {
            SparkDriver.module();
        }
        configurations = new Configurations(plan, List.of());
        halving = configurations.halving();
        progress = new SweepProgress(configurations);
    }

    /** From any thread: drops the training in hand, so that {@link #run} returns soon with what is done. */
    public void stop() {
        stopped = true;
    }

    /** Call once. Interrupting the calling thread is the same as {@link #stop}. */
    public SweepResult run() {
        Recipe largest = configurations.largest();
        long trials = (long) configurations.planned()
                * plan.spec().seeds().size()
                * plan.implementations().size();
        int jobs = options.jobs() > 0
                ? options.jobs()
                : LocalJobs.fitting(options.threads(), plan.data().info().shape(), largest);
        String name = plan.spec().name();
        ExperimentLog experiment = store.resumeExperiment(Experiment.Kind.SWEEP, name, name);
        for (Installed implementation : plan.implementations()) {
            if (!Installed.isKnownBuild(implementation.buildHash())) {
                watcher.message("Lockstep cannot tell when the code behind " + implementation.name()
                        + " changes, so its trials are trained afresh in every sweep.");
            }
        }
        boolean complete;
        try (Dispatcher dispatcher =
                new Dispatcher(plan, store, new Recorder(experiment, plan), options, (int) Math.min(jobs, trials))) {
            complete = search(experiment, dispatcher);
        }
        return finish(experiment, complete ? Ending.COMPLETE : stopped ? Ending.INTERRUPTED : Ending.OUT_OF_TIME);
    }

    /**
     * An implementation that fails a check may have steered the search already, so the search then starts again without
     * it. The others' trials are in the store by then.
     */
    private boolean search(ExperimentLog experiment, Dispatcher dispatcher) {
        List<FailedCheck> failedChecks = new ArrayList<>();
        while (configurations.hasImplementations()) {
            configurations.resumeFrom(store, experiment.id());
            boolean complete = new Search(configurations.sampler(), halving, new Training(experiment, dispatcher))
                    .run(configurations.planned());
            configurations.all().forEach(configuration -> configuration.trials.forEach(TrialRun::release));
            if (!failedChecks.addAll(configurations.newFailedChecks())) {
                return complete;
            }
            configurations = new Configurations(plan, failedChecks);
            progress = new SweepProgress(configurations);
        }
        return true;
    }

    private SweepResult finish(ExperimentLog experiment, Ending ending) {
        StoredSweep stored = configurations.toStored(ending == Ending.COMPLETE);
        experiment.attach(StoredSweep.ATTACHMENT, stored);
        Leaderboard board = Leaderboard.of(store, experiment.id(), stored);
        Experiment.Status status = board.hasFailures() ? Experiment.Status.FAILED : Experiment.Status.FINISHED;
        experiment.finish(
                ending == Ending.COMPLETE ? status : Experiment.Status.INTERRUPTED,
                SweepFindings.headline(board),
                board.bestRun().map(Run::id).orElse(null));
        store.flush();
        return new SweepResult(
                experiment.id(),
                ending,
                board,
                (int) stored.configurations().stream()
                        .flatMap(entry -> entry.trials().stream())
                        .filter(trainedKeys::contains)
                        .count(),
                board.winner()
                        .map(winner -> configurations.all().get(winner.number() - 1).spec)
                        .orElse(null));
    }

    /** The field of a search that trains. */
    private final class Training extends Replay {
        private final ExperimentLog experiment;
        private final Dispatcher dispatcher;
        private boolean checkFailed;

        Training(ExperimentLog experiment, Dispatcher dispatcher) {
            super(configurations);
            this.experiment = experiment;
            this.dispatcher = dispatcher;
        }

        @Override
        public boolean train(List<Integer> indices, int epochs) {
            Queue<TrialRun> waiting = enqueue(configurations.at(indices), epochs);
            while (dispatcher.running() > 0 || (!waiting.isEmpty() && mayStart())) {
                while (!waiting.isEmpty() && mayStart() && dispatcher.hasRoom()) {
                    TrialRun trial = waiting.remove();
                    dispatcher.start(trial, epochs, () -> progress.epochDone(trial.configuration));
                }
                if (stopped) {
                    dispatcher.interrupt();
                }
                tell();
                try {
                    dispatcher.next().ifPresent(ended -> settle(ended, epochs));
                } catch (InterruptedException e) {
                    stopped = true;
                }
            }
            return !checkFailed && super.train(indices, epochs);
        }

        private boolean mayStart() {
            Duration budget = options.budget();
            return !stopped
                    && !checkFailed
                    && (budget == null
                            || Duration.ofNanos(System.nanoTime() - startNanos).compareTo(budget) < 0);
        }

        /** The longest go first, so that the jobs end together; under a budget that would favour large networks. */
        private Queue<TrialRun> enqueue(List<Configuration> batch, int epochs) {
            int rung = halving.rungs().indexOf(epochs);
            for (Configuration configuration : batch) {
                progress.asked(configuration, rung == 0 ? 0 : halving.rungs().get(rung - 1), epochs);
                score(configuration, epochs);
            }
            List<TrialRun> trials = batch.stream()
                    .flatMap(configuration -> configuration.trials.stream())
                    .filter(trial -> trial.needs(epochs))
                    .sorted(Comparator.comparing((TrialRun trial) -> trial.implementation)
                            .thenComparingDouble(trial -> options.budget() != null
                                    ? 0
                                    : -trial.configuration.weight * trial.epochsUntil(epochs)))
                    .toList();
            trials.forEach(trial -> progress.queued(trial.configuration, trial.epochsUntil(epochs)));
            return new ArrayDeque<>(trials);
        }

        private void settle(Dispatcher.Ended ended, int epochs) {
            TrialRun trial = ended.trial();
            switch (ended) {
                case Dispatcher.Trained trained -> trial.trained(trained.epochs(), trained.ending());
                case Dispatcher.FailedItsCheck wrong -> {
                    trial.failed(wrong.summary());
                    checkFailed = true;
                }
                case Dispatcher.Failed failed -> {
                    WorkerFailure failure = failed.failure();
                    if (!stopped && reasonsTold.add(failure.reason())) {
                        watcher.message("Trial " + trial.configuration.number + " ("
                                + configurations.settings(trial.configuration) + ") "
                                + (failure.interrupted() ? "stopped" : "failed") + " on " + trial.implementation + ": "
                                + failure.reason());
                    }
                    if (failure.interrupted()) {
                        stopped = true;
                        return;
                    }
                    trial.failed(null);
                }
            }
            trainedKeys.add(trial.key);
            progress.queued(trial.configuration, -trial.epochsUntil(epochs));
            score(trial.configuration, epochs);
        }

        private void score(Configuration configuration, int epochs) {
            if (!configuration.needs(epochs)) {
                progress.scored(configuration, configuration.cost(epochs));
                if (epochs == halving.rungs().getLast()) {
                    progress.settled();
                }
            }
        }

        @Override
        public void prune(int index) {
            super.prune(index);
            configurations.all().get(index).trials.forEach(trial -> trial.prune(store));
            progress.settled();
        }

        /** Keeps the display, and the page of a live or killed sweep, close behind. A long list is saved less often. */
        private void tell() {
            long now = System.nanoTime();
            if (now - savedNanos
                    >= NANOS_BETWEEN_SAVES * (1 + configurations.all().size() / 2000)) {
                savedNanos = now;
                experiment.attach(StoredSweep.ATTACHMENT, configurations.toStored(false));
                experiment.headline(progress.line(), null);
            }
            if (now - shownNanos >= showEvery.toNanos()) {
                shownNanos = now;
                String line = progress.line();
                if (!line.equals(shown)) {
                    shown = line;
                    watcher.status(line);
                }
            }
        }
    }
}
