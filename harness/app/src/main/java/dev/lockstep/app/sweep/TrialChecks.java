package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.worker.TrialExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The brief cross-check before a trial. Trials that one check stands for share its pass. Thread-safe. */
final class TrialChecks {
    private final int threads;
    private final Map<List<Object>, BriefCheck> passed = new ConcurrentHashMap<>();

    TrialChecks(int threads) {
        this.threads = threads;
    }

    BriefCheck check(TrialExecutor executor, Installed implementation, Plan trial) {
        List<Object> covered = coveredByOneCheck(implementation, trial.spec());
        BriefCheck check = passed.get(covered);
        if (check == null) {
            check = BriefCheck.of(executor.check(implementation.name(), trial.checkJob(threads, Depth.BRIEF)));
            if (check.verdict() == BriefCheck.Verdict.PASSED) {
                passed.put(covered, check);
            }
        }
        return check;
    }

    /**
     * Any setting may hide or show a plug-in's bug. Lockstep's own implementations are tested on all shapes and rates,
     * so they are checked once for each formula.
     */
    private static List<Object> coveredByOneCheck(Installed implementation, Spec spec) {
        return implementation.isBuiltIn()
                ? List.of(
                        implementation.name(),
                        spec.activation(),
                        spec.loss(),
                        spec.optimizer(),
                        spec.momentum() > 0,
                        spec.weightDecay() > 0)
                : List.of(implementation.name(), spec.toMap());
    }
}
