package dev.lockstep.app.run;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.analysis.StartUp;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.speed.WarmUp;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Trains a plan on each implementation and seed, one at a time so that their times can be compared. */
public final class Runner {
    private static final String WARM_UP_VARIABLE = "LOCKSTEP_WARM_UP";

    private final Engine engine;
    private final Plan plan;
    private final Map<String, Double> startUpSeconds = new HashMap<>();
    private final Set<String> reasonsTold = new HashSet<>();
    private Experiment.Status status = Experiment.Status.FINISHED;
    private int runsBegun;

    private Runner(Engine engine) {
        this.engine = engine;
        plan = engine.plan();
    }

    /** The experiment fails if a run or a brief check does. An interrupted one returns what it has. */
    public static RunResult run(Engine engine) {
        Runner runner = new Runner(engine);
        try {
            engine.plan().implementations().forEach(runner::train);
        } catch (WorkerFailure _) {
            runner.status = Experiment.Status.INTERRUPTED;
        }
        List<Run> runs = engine.store().runs(engine.log().id());
        Comparison comparison = Comparison.of(engine.store(), runs);
        return new RunResult(
                engine.plan(), engine.finish(runner.status, comparison.headline(), null), runs, comparison);
    }

    /** Throws only when the user interrupts. */
    private void train(Installed implementation) {
        List<Long> seeds = plan.spec().seeds();
        int total = seeds.size() * plan.implementations().size();
        engine.step(runsBegun, total);
        start(implementation);
        List<RunLog> trained = new ArrayList<>();
        for (long seed : seeds) {
            engine.step(runsBegun++, total);
            String name = implementation.name() + " seed " + seed;
            RunLog run = engine.begin(implementation, seed);
            try {
                engine.train(
                        implementation,
                        run,
                        plan.job(seed, engine.threads(), true),
                        new EpochLines(engine::status, name, plan.spec().epochs()));
                trained.add(run);
            } catch (WorkerFailure failure) {
                status = Experiment.Status.FAILED;
                if (reasonsTold.add(implementation.name() + failure.reasonUnlessInterrupted())) {
                    engine.message(name + " failed: " + failure.reason());
                }
            }
        }
        // Afterwards, the check meets the very machine code that was timed, and takes a fifth as long.
        if (!trained.isEmpty()) {
            BriefCheck check = BriefCheck.of(engine.check(implementation, plan, Depth.BRIEF));
            trained.forEach(run -> run.check(check));
            if (check.failed()) {
                status = Experiment.Status.FAILED;
            }
        }
    }

    /** Without a warm-up, a comparison of short runs would be one of their JIT compilers. */
    private void start(Installed implementation) {
        Duration limit = warmUpLimit();
        if (plan.implementations().size() == 1 || limit.isZero()) {
            engine.status(implementation.name() + ": starting");
            // The worker starts while this process looks up the provenance.
            Worker _ = engine.onWorker(implementation, worker -> worker);
            return;
        }
        engine.status(implementation.name() + ": warming up");
        TrainJob job = plan.job(plan.spec().seeds().getFirst(), engine.threads(), false);
        try {
            startUpSeconds.put(
                    implementation.name(), engine.onWorker(implementation, worker -> worker.warmUp(job, limit)));
            engine.log().attach(StartUp.ATTACHMENT, new StartUp(startUpSeconds));
        } catch (WorkerFailure failure) {
            // A fault shows again in the run itself, which stores it with the epochs before it.
            String _ = failure.reasonUnlessInterrupted();
        }
    }

    private static Duration warmUpLimit() {
        String chosen = System.getenv(WARM_UP_VARIABLE);
        return chosen != null && chosen.matches("[0-9]{1,6}")
                ? Duration.ofSeconds(Long.parseLong(chosen))
                : WarmUp.USUAL_LIMIT;
    }
}
