package dev.lockstep.app.run;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import java.util.List;

/** What running a spec stored. */
public record RunResult(Plan plan, Experiment experiment, List<Run> runs, Comparison comparison) {

    /** No run failed and no implementation failed its brief check. A diverged run is a result, not a failure. */
    public boolean succeeded() {
        return experiment.status() == Experiment.Status.FINISHED;
    }
}
