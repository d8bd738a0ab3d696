package dev.lockstep.app.bench;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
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
    public static BenchReport run(Store store, Plan plan, int threads, BenchSettings settings, Watcher watcher) {
        ExperimentLog log =
                store.startExperiment(Experiment.Kind.BENCH, plan.spec().name());
        Recorder recorder = new Recorder(log, plan);
        BenchReport report = new BenchReport(
                BenchReport.FORMAT,
                log.id(),
                Json.MAPPER.valueToTree(plan.spec().toMap()),
                plan.data().info().hash(),
                plan.recipe().network().widths(),
                Math.min(plan.recipe().batchSize(), plan.data().info().shape().trainRows()),
                settings,
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new LinkedHashMap<>());
        for (Installed implementation : plan.implementations()) {
            String name = implementation.name();
            report.provenance().put(name, recorder.provenance(implementation));
            WorkerCommand worker = implementation.command(threads);
            String dataFile = plan.data().file().toString();
            long seed = plan.spec().seeds().get(0);
            BenchJob job = new BenchJob(name, worker.externalCommand(), dataFile, plan.recipe(), seed, threads);
            try {
                for (Operation operation : Operation.of(name)) {
                    watcher.status("Timing " + name + ", " + operation.label());
                    report.scores().add(Jmh.measure(worker, job, operation, settings));
                    log.attach(BenchReport.ATTACHMENT, report);
                }
            } catch (WorkerFailure failure) {
                if (failure.interrupted()) {
                    throw failure;
                }
                report.failures().put(name, failure.reason());
                log.attach(BenchReport.ATTACHMENT, report);
            }
        }
        log.finish(
                report.failures().isEmpty() ? Experiment.Status.FINISHED : Experiment.Status.FAILED,
                report.headline(),
                null);
        store.flush();
        return report;
    }
}
