package dev.lockstep.app.check;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.support.Json;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.Mismatch;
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
    public static CheckReport run(Engine engine) {
        Plan plan = engine.plan();
        Map<String, Provenance> provenance = new LinkedHashMap<>();
        List<CheckResult> results = new ArrayList<>();
        List<String> notes = new ArrayList<>();

        CheckReport report = new CheckReport(
                CheckReport.FORMAT,
                engine.log().id(),
                Json.MAPPER.valueToTree(plan.spec().toMap()),
                plan.data().info().hash(),
                plan.spec().seeds().getFirst(),
                engine.threads(),
                provenance,
                results,
                notes);
        List<Installed> queue = plan.implementations().stream()
                .sorted(Comparator.comparing(Installed::isBuiltIn))
                .toList();
        Plan checked = plan;
        for (Installed implementation : queue) {
            // The check has failed by then, and its user is waiting to hear only who agrees at that step.
            if (checked.spec().epochs() > 1 && results.stream().anyMatch(result -> failedInFirstEpoch(result, plan))) {
                checked = plan.with(plan.spec().with(Map.of("epochs", 1)));
                notes.add("After a failure in the first epoch, the rest were checked through that epoch only.");
            }
            engine.step(results.size(), queue.size());
            engine.status("Checking " + implementation.name()
                    + (report.failures().isEmpty() ? "" : ". So far, " + report.headline()));
            results.add(engine.check(implementation, checked, Depth.FULL));
            provenance.put(implementation.name(), engine.provenance(implementation));
            engine.log().attach(CheckReport.ATTACHMENT, report);
        }
        engine.finish(report.status(), report.headline(), null);
        return report;
    }

    private static boolean failedInFirstEpoch(CheckResult result, Plan plan) {
        Mismatch mismatch = result.mismatch();
        return mismatch != null
                && (mismatch.step() - 1) * plan.recipe().batchSize()
                        < plan.data().info().shape().trainRows();
    }
}
