package dev.lockstep.app.sweep;

import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.sweep.SweepResult.Ending;
import dev.lockstep.app.sweep.search.Halving;
import dev.lockstep.app.sweep.search.Search;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.worker.WorkerFailure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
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
    private final Configurations configurations;
    private final Halving halving;
    private final SweepProgress progress;
    private final Set<TrialRun> trained = new HashSet<>();
    private final long startNanos = System.nanoTime();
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
        configurations = new Configurations(plan);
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
        configurations.resumeFrom(store, experiment.id());
        boolean complete;
        try (Dispatcher dispatcher =
                new Dispatcher(plan, store, new Recorder(experiment, plan), options, (int) Math.min(jobs, trials))) {
            complete = new Search(configurations.sampler(), halving, new Training(experiment, dispatcher))
                    .run(configurations.planned());
        }
        configurations.all().forEach(configuration -> configuration.trials.forEach(TrialRun::release));
        return finish(experiment, complete ? Ending.COMPLETE : stopped ? Ending.INTERRUPTED : Ending.OUT_OF_TIME);
    }

    private SweepResult finish(ExperimentLog experiment, Ending ending) {
        StoredSweep stored = configurations.toStored(ending == Ending.COMPLETE);
        experiment.attach(StoredSweep.ATTACHMENT, stored);
        Leaderboard board = Leaderboard.of(store, experiment.id(), stored);
        Experiment.Status status =
                board.with(Standing.State.FAILED).isEmpty() ? Experiment.Status.FINISHED : Experiment.Status.FAILED;
        experiment.finish(
                ending == Ending.COMPLETE ? status : Experiment.Status.INTERRUPTED,
                SweepFindings.headline(board),
                board.bestRun().map(Run::id).orElse(null));
        store.flush();
        return new SweepResult(
                experiment.id(),
                ending,
                board,
                trained.size(),
                board.winner()
                        .map(winner -> configurations.all().get(winner.number() - 1).spec)
                        .orElse(null));
    }

    private boolean mayStart() {
        Duration budget = options.budget();
        return !stopped
                && (budget == null
                        || Duration.ofNanos(System.nanoTime() - startNanos).compareTo(budget) < 0);
    }

    /** The field of a search that trains. */
    private final class Training extends Replay {
        private final ExperimentLog experiment;
        private final Dispatcher dispatcher;
        private final Set<String> reasonsTold = new HashSet<>();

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
            return super.train(indices, epochs);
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
            WorkerFailure failure = ended.failure();
            if (failure != null && !stopped && reasonsTold.add(failure.reason())) {
                watcher.message(
                        "Trial " + trial.configuration.number + " (" + configurations.settings(trial.configuration)
                                + ") " + (failure.interrupted() ? "stopped" : "failed") + " on " + trial.implementation
                                + ": " + failure.reason());
            }
            if (failure != null && failure.interrupted()) {
                stopped = true;
                return;
            }
            if (failure != null) {
                trial.failed();
            } else {
                trial.trained(ended.log().epochs(), Objects.requireNonNull(ended.ending()));
            }
            trained.add(trial);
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
