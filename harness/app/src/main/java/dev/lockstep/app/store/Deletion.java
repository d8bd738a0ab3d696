package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Removes runs and experiments, in a transaction that has begun. A refusal comes before anything is removed. */
record Deletion(Tables tables) {
    /** A transaction's undo log holds a copy of all that it removes. */
    private static final int RUNS_A_COMMIT = 50;

    /** Returns the runs that went. An experiment goes with its last run. */
    List<Run> delete(Collection<Run> runs, Collection<Experiment> experiments) {
        Map<String, Run> doomed = new LinkedHashMap<>();
        for (Run run : runs) {
            tables.runs("WHERE id = ?", run.id()).forEach(current -> doomed.put(current.id(), current));
        }
        for (Experiment experiment : experiments) {
            refuseIfRunning(experiment.id());
            tables.runs("WHERE experiment = ?", experiment.id()).forEach(run -> doomed.put(run.id(), run));
        }
        List<String> touched =
                doomed.values().stream().map(Run::experimentId).distinct().toList();
        touched.forEach(this::refuseIfRunning);
        for (Run run : doomed.values()) {
            if (run.status() == Run.Status.RUNNING) {
                throw stillRunning("The run " + run.id());
            }
        }
        int done = 0;
        for (Run run : doomed.values()) {
            deleteRun(run);
            if (++done % RUNS_A_COMMIT == 0) {
                tables.handle().commit().begin();
            }
        }
        touched.forEach(this::tidyExperiment);
        experiments.forEach(experiment -> tidyExperiment(experiment.id()));
        tables.execute("DELETE FROM data_info WHERE id NOT IN (SELECT data_info FROM run)");
        return List.copyOf(doomed.values());
    }

    private void refuseIfRunning(String experimentId) {
        for (Experiment experiment : tables.experiments("WHERE id = ?", experimentId)) {
            if (experiment.status() == Experiment.Status.RUNNING) {
                throw stillRunning("The experiment " + experiment.name() + " (" + experiment.id() + ")");
            }
        }
    }

    private void deleteRun(Run run) {

        tables.execute(
                "DELETE FROM epoch WHERE id BETWEEN ? AND ?", RowKeys.first(run.number()), RowKeys.last(run.number()));
        Artifact.deleteAll(tables, run.number());
        tables.execute("DELETE FROM run WHERE number = ?", run.number());
    }

    private void tidyExperiment(String id) {
        if (tables.runs("WHERE experiment = ? LIMIT 1", id).isEmpty()) {
            tables.execute("DELETE FROM attachment WHERE experiment = ?", id);
            tables.execute("DELETE FROM experiment WHERE id = ?", id);
        } else {
            // The headline speaks of the best run, so it goes with it.
            tables.execute(
                    "UPDATE experiment SET best_run = NULL, headline = '' WHERE id = ? AND best_run IS NOT NULL"
                            + " AND NOT EXISTS (SELECT 1 FROM run WHERE run.id = best_run)",
                    id);
        }
    }

    private static BadInput stillRunning(String what) {
        return new BadInput(what + " is still running, so nothing was deleted. Wait for it to end, or stop it.");
    }
}
