package dev.lockstep.app.gate;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.GitState;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Version;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The experiment in which a baseline is recorded or a gate is run. */
record Workbench(Plan plan, int threads, ExperimentLog experiment, Recorder recorder, Watcher watcher) {

    static Workbench start(Store store, Experiment.Kind kind, Plan plan, int threads, Watcher watcher) {
        ExperimentLog experiment = store.startExperiment(kind, plan.spec().name());
        return new Workbench(plan, threads, experiment, new Recorder(experiment, plan), watcher);
    }

    Subject subject(Installed installed) {
        return new WorkerSubject(installed, plan, threads, recorder, watcher);
    }

    Subject oldSubject(Installed installed) {
        return new OldBuild(new WorkerSubject(installed, plan, threads, recorder, watcher));
    }

    /** As it would read back from a file, with paths that do not depend on where the project is checked out. */
    JsonNode spec() {
        return Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(plan.spec().toMap(plan.project())));
    }

    Map<String, String> provenance() {
        Map<String, String> provenance = new LinkedHashMap<>();
        provenance.put("lockstep", Version.CURRENT);
        GitState git = recorder.git();
        String commit = git.commit();
        if (commit != null) {
            provenance.put(GateResult.COMMIT, commit.substring(0, 10) + (git.dirty() ? "+changes" : ""));
        }
        return provenance;
    }
}
