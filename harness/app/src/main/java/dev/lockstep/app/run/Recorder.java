package dev.lockstep.app.run;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.RunData;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Trial;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Version;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts an experiment's runs in the store, each with its provenance, which is worked out once. Thread-safe. */
public final class Recorder {
    private final ExperimentLog experiment;
    private final Spec spec;
    private final RunData data;
    private final GitState git;
    private final Map<Installed, Provenance> provenance = new ConcurrentHashMap<>();

    public Recorder(ExperimentLog experiment, Plan plan) {
        this.experiment = experiment;
        spec = plan.spec();
        data = RunData.of(plan.data().info().hash(), plan.data().info());
        git = GitState.of(plan.project());
    }

    public GitState git() {
        return git;
    }

    public Provenance provenance(Installed implementation) {
        return provenance.computeIfAbsent(
                implementation, key -> new Provenance(key.buildHash(), Version.CURRENT, git.commit(), git.dirty()));
    }

    /** A run of the plan's own spec that has the machine to itself. */
    public RunLog begin(Installed implementation, long seed) {
        return begin(spec, implementation, seed, null, false);
    }

    public RunLog begin(
            Spec variant, Installed implementation, long seed, @Nullable Trial trial, boolean sharedMachine) {
        return experiment.startRun(new NewRun(
                implementation.name(),
                seed,
                Json.MAPPER.valueToTree(variant.toMap()),
                data,
                provenance(implementation),
                trial,
                sharedMachine));
    }
}
