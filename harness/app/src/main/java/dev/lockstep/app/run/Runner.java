package dev.lockstep.app.run;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.analysis.StartUp;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.speed.WarmUp;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Trains a plan on each implementation and seed, one at a time so that their times can be compared. */
public final class Runner {
    private static final String WARM_UP_VARIABLE = "LOCKSTEP_WARM_UP";

    private final Duration warmUpLimit = warmUpLimit();
    private final Plan plan;
    private final int threads;
    private final Watcher watcher;
    private final Recorder recorder;
    private final ExperimentLog experiment;
    private final Map<String, Double> startUpSeconds = new LinkedHashMap<>();
    private boolean failed;
    private boolean interrupted;

    private Runner(ExperimentLog experiment, Plan plan, int threads, Watcher watcher) {
        this.experiment = experiment;
        this.plan = plan;
        this.threads = threads;
        this.watcher = watcher;
        recorder = new Recorder(experiment, plan);
    }

    /** The experiment fails if a run or a brief check does. */
    public static RunResult run(Store store, Plan plan, int threads, Watcher watcher) {
        List<Installed> implementations = plan.implementations();
        // The first worker starts while the parent looks up the provenance.
        Worker first = implementations.get(0).start(threads);
        ExperimentLog log;
        Runner runner;
        try (first) {
            log = store.startExperiment(Experiment.Kind.RUN, plan.spec().name());
            runner = new Runner(log, plan, threads, watcher);
            runner.train(implementations.get(0), first);
        }
        for (Installed implementation : implementations.subList(1, implementations.size())) {
            if (!runner.interrupted) {
                try (Worker worker = implementation.start(threads)) {
                    runner.train(implementation, worker);
                }
            }
        }
        List<Run> runs = store.runs(log.id());
        Comparison comparison = Comparison.of(store, runs);
        log.finish(runner.status(), comparison.headline(), null);
        store.flush();
        return new RunResult(plan, store.experiment(log.id()), runs, comparison);
    }

    private void train(Installed implementation, Worker worker) {
        watcher.status(implementation.name() + ": starting");
        if (plan.implementations().size() > 1 && warmUpLimit.isPositive()) {
            warmUp(implementation, worker);
        }
        List<Long> seeds = plan.spec().seeds();
        List<RunLog> trained = new ArrayList<>();
        String lastReason = "";
        for (int i = 0; i < seeds.size() && !interrupted; i++) {
            String name = implementation.name() + " seed " + seeds.get(i);
            RunLog log = recorder.begin(implementation, seeds.get(i));
            try {
                new Recording(log, new EpochLines(watcher, name, plan.spec().epochs()))
                        .train(worker, plan.job(seeds.get(i), threads, true));
                trained.add(log);
            } catch (WorkerFailure failure) {
                interrupted = failure.interrupted();
                failed = true;
                if (!interrupted && !failure.reason().equals(lastReason)) {
                    watcher.message(name + " failed: " + failure.reason());
                }
                lastReason = failure.reason();
            }
        }
        // Afterwards, the check meets the very machine code that was timed, and takes a fifth as long.
        if (!trained.isEmpty() && !interrupted) {
            BriefCheck check = briefCheck(worker);
            failed |= check.failed();
            trained.forEach(log -> log.check(check));
        }
    }

    private static Duration warmUpLimit() {
        String chosen = System.getenv(WARM_UP_VARIABLE);
        return chosen != null && chosen.matches("[0-9]{1,6}")
                ? Duration.ofSeconds(Long.parseLong(chosen))
                : WarmUp.USUAL_LIMIT;
    }

    /** Without this, a comparison of short runs would be one of their JIT compilers. */
    private void warmUp(Installed implementation, Worker worker) {
        watcher.status(implementation.name() + ": warming up");
        try {
            startUpSeconds.put(
                    implementation.name(),
                    worker.warmUp(plan.job(plan.spec().seeds().getFirst(), threads, false), warmUpLimit));
            experiment.attach(StartUp.ATTACHMENT, new StartUp(Map.copyOf(startUpSeconds)));
        } catch (WorkerFailure failure) {
            // A fault shows again in the run itself, which stores it with the epochs before it.
            interrupted = failure.interrupted();
        }
    }

    /** A worker that dies in the check has not shown that it is right, so it fails, whatever its runs did. */
    private BriefCheck briefCheck(Worker worker) {
        try {
            return BriefCheck.of(worker.check(plan.checkJob(threads, Depth.BRIEF)));
        } catch (WorkerFailure failure) {
            interrupted = failure.interrupted();
            return new BriefCheck(
                    interrupted ? BriefCheck.Verdict.NOT_CHECKED : BriefCheck.Verdict.FAILED,
                    failure.reason().lines().findFirst().orElse(""));
        }
    }

    private Experiment.Status status() {
        if (interrupted) {
            return Experiment.Status.INTERRUPTED;
        }
        return failed ? Experiment.Status.FAILED : Experiment.Status.FINISHED;
    }
}
