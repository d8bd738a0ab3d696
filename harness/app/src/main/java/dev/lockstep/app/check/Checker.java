package dev.lockstep.app.check;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckResult.Verdict;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cross-checks each of a plan's implementations in a worker, and stores what it finds. */
public final class Checker {
    private Checker() {}

    /**
     * Checks with the first seed, plug-ins first.
     *
     * @throws WorkerFailure only if the user interrupts; a worker that dies is a failed check
     */
    public static CheckReport run(Store store, Plan plan, int threads, Watcher watcher) {
        ExperimentLog log =
                store.startExperiment(Experiment.Kind.CHECK, plan.spec().name());
        Recorder recorder = new Recorder(log, plan);
        Map<String, Provenance> provenance = new LinkedHashMap<>();
        List<CheckResult> results = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        CheckJob job = plan.checkJob(threads, Depth.FULL);
        CheckReport report = new CheckReport(
                CheckReport.FORMAT,
                log.id(),
                Json.MAPPER.valueToTree(plan.spec().toMap()),
                plan.data().info().hash(),
                job.seed(),
                threads,
                provenance,
                results,
                notes);
        List<Installed> queue = plan.implementations().stream()
                .sorted(Comparator.comparing(Installed::isBuiltIn))
                .toList();
        for (Installed implementation : queue) {
            // The check has failed by then, and its user is waiting to hear only who agrees at that step.
            if (job.recipe().epochs() > 1 && results.stream().anyMatch(result -> failedInFirstEpoch(result, plan))) {
                job = plan.with(plan.spec().with(Map.of("epochs", 1))).checkJob(threads, Depth.FULL);
                notes.add("After a failure in the first epoch, the rest were checked through that epoch only.");
            }
            watcher.status("Checking " + implementation.name() + " (" + (results.size() + 1) + " of " + queue.size()
                    + (results.stream().anyMatch(CheckResult::failed) ? "). So far, " + report.headline() : ")"));
            results.add(check(implementation, job));
            provenance.put(implementation.name(), recorder.provenance(implementation));
            log.attach(CheckReport.ATTACHMENT, report);
        }
        log.finish(report.status(), report.headline(), null);
        store.flush();
        return report;
    }

    private static CheckResult check(Installed implementation, CheckJob job) {
        try (Worker worker = implementation.start(job.threads())) {
            return worker.check(job);
        } catch (WorkerFailure failure) {
            if (failure.interrupted()) {
                throw failure;
            }
            return CheckResult.withoutSteps(
                    implementation.name(), job.depth(), Verdict.FAILED, "did not finish: " + failure.reason());
        }
    }

    private static boolean failedInFirstEpoch(CheckResult result, Plan plan) {
        Mismatch mismatch = result.mismatch();
        return mismatch != null
                && (mismatch.step() - 1) * plan.recipe().batchSize()
                        < plan.data().info().shape().trainRows();
    }
}
