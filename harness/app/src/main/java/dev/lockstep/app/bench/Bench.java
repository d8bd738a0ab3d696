package dev.lockstep.app.bench;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.speed.BenchJob;
import dev.lockstep.training.worker.WorkerCommand;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** Times each of a plan's implementations with JMH, one operation after another, and stores each score as it comes. */
public final class Bench {
    private Bench() {}

    /** An implementation that fails is named in the report; only an interruption throws {@link WorkerFailure}. */
    public static BenchReport run(Engine engine, BenchSettings settings) {
        Plan plan = engine.plan();
        int threads = engine.threads();
        ExperimentLog log = engine.log();
        BenchReport report = new BenchReport(
                BenchReport.FORMAT,
                log.id(),
                Json.MAPPER.valueToTree(plan.spec().toMap()),
                plan.data().info().hash(),
                plan.recipe().model().widths(),
                Math.min(plan.recipe().batchSize(), plan.data().info().shape().trainRows()),
                settings,
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new LinkedHashMap<>());
        for (Installed implementation : plan.implementations()) {
            String name = implementation.name();
            engine.step(report.provenance().size(), plan.implementations().size());
            report.provenance().put(name, engine.provenance(implementation));
            WorkerCommand worker = implementation.command(threads);
            String dataFile = plan.data().file().toString();
            long seed = plan.spec().seeds().get(0);
            BenchJob job = new BenchJob(name, worker.externalCommand(), dataFile, plan.recipe(), seed, threads);
            try {
                for (Operation operation : Operation.of(name)) {
                    engine.status("Timing " + name + ", " + operation.label());
                    report.scores().add(engine.cancellation().run(() -> Jmh.measure(worker, job, operation, settings)));
                    log.attach(BenchReport.ATTACHMENT, report);
                }
            } catch (WorkerFailure failure) {
                report.failures().put(name, failure.reasonUnlessInterrupted());
                log.attach(BenchReport.ATTACHMENT, report);
            }
        }
        engine.finish(
                report.failures().isEmpty() ? Experiment.Status.FINISHED : Experiment.Status.FAILED,
                report.headline(),
                null);

        return report;
    }
}
