package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Cancellation;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.run.Plan;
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

    private final Engine engine;
    private final ExperimentLog experiment;
    private final Plan plan;
    private final SweepOptions options;
    private final Store store;
    private final Cancellation cancellation;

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

    /** @param engine with a plan from {@link SweepPlans#load} */
    public Sweep(Engine engine, SweepOptions options, Duration showEvery) {
        this.engine = engine;
        this.options = options;
        this.showEvery = showEvery;
        experiment = engine.log();
        plan = engine.plan();
        store = engine.store();
        cancellation = engine.cancellation();
        configurations = new Configurations(plan, List.of());
        halving = configurations.halving();
        progress = new SweepProgress(configurations);
    }

    /** Call once. A sweep that is stopped, or whose thread is interrupted, returns soon with what is done. */
    public SweepResult run() {
        Recipe largest = configurations.largest();
        long trials = (long) configurations.planned()
                * plan.spec().seeds().size()
                * plan.implementations().size();
        int jobs = options.jobs() > 0
                ? options.jobs()
                : LocalJobs.fitting(options.threads(), plan.data().info().shape(), largest);

        for (Installed implementation : plan.implementations()) {
            if (!Installed.isKnownBuild(implementation.buildHash())) {
                engine.message("Lockstep cannot tell when the code behind " + implementation.name()
                        + " changes, so its trials are trained afresh in every sweep.");
            }
        }
        boolean complete;
        try (Dispatcher dispatcher = new Dispatcher(engine, options, (int) Math.min(jobs, trials))) {
            complete = search(dispatcher);
        }
        return finish(
                complete ? Ending.COMPLETE : cancellation.isRequested() ? Ending.INTERRUPTED : Ending.OUT_OF_TIME);
    }

    /**
     * An implementation that fails a check may have steered the search already, so the search then starts again without
     * it. The others' trials are in the store by then.
     */
    private boolean search(Dispatcher dispatcher) {
        List<FailedCheck> failedChecks = new ArrayList<>();
        while (configurations.hasImplementations()) {
            configurations.resumeFrom(store, experiment.id());
            boolean complete = new Search(configurations.sampler(), halving, new Training(dispatcher))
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

    private SweepResult finish(Ending ending) {
        StoredSweep stored = configurations.toStored(ending == Ending.COMPLETE);
        experiment.attach(StoredSweep.ATTACHMENT, stored);
        Leaderboard board = Leaderboard.of(store, experiment.id(), stored);
        Experiment.Status status = board.hasFailures() ? Experiment.Status.FAILED : Experiment.Status.FINISHED;
        engine.finish(
                ending == Ending.COMPLETE ? status : Experiment.Status.INTERRUPTED,
                SweepFindings.headline(board),
                board.bestRun().map(Run::id).orElse(null));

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
    private final class Training extends StoredTrials {
        private final Dispatcher dispatcher;
        private boolean checkFailed;

        Training(Dispatcher dispatcher) {
            super(configurations);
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

                tell();
                try {
                    dispatcher.next().ifPresent(ended -> settle(ended, epochs));
                } catch (InterruptedException e) {
                    cancellation.request();
                }
            }
            return !checkFailed && super.train(indices, epochs);
        }

        private boolean mayStart() {
            Duration budget = options.budget();
            return !cancellation.isRequested()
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
                    if (failure.interrupted()) {
                        cancellation.request();
                        return;
                    }
                    if (reasonsTold.add(failure.reason())) {
                        engine.message("Trial " + trial.configuration.number + " ("
                                + configurations.settings(trial.configuration) + ") failed on " + trial.implementation
                                + ": "
                                + failure.reason());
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
                    engine.status(line);
                }
            }
        }
    }
}
