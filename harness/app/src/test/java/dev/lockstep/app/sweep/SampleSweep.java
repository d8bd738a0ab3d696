package dev.lockstep.app.sweep;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.spec.SweepSpec;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.RunData;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Samples;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Outcome.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A made-up sweep over hidden 8, 16, 32 and lr 0.01, 0.1, 1. The better its validation loss, the worse its test loss. */
public final class SampleSweep {
    public static final DataInfo DATA = new DataInfo(
            "made-up",
            "hash",
            new DataShape(2, 2, 100, 20, 30, 0),
            List.of("no", "yes"),
            new Preprocessing.Pixels(2, 255),
            List.of(),
            0.125,
            0.25,
            List.of());

    private final Store store;
    private final ExperimentLog experiment;
    private final List<StoredSweep.Entry> entries = new ArrayList<>();

    public SampleSweep(Store store) {
        this.store = store;
        experiment = store.startExperiment(Experiment.Kind.SWEEP, "sample");
    }

    /** Takes the validation losses of each seed's epochs. */
    public SampleSweep add(int hidden, double lr, double[]... seeds) {
        JsonNode spec = Json.MAPPER.valueToTree(Map.of("data", "xor", "hidden", List.of(hidden), "lr", lr));
        List<String> keys = new ArrayList<>();
        for (double[] losses : seeds) {
            Trial trial = new Trial(entries.size() + "-" + keys.size(), entries.size() + 1);
            RunLog run = experiment.startRun(new NewRun(
                    "scratch", keys.size(), spec, RunData.of("hash", DATA), Samples.PROVENANCE, trial, true));
            run.platform(Samples.PLATFORM);
            for (int i = 0; i < losses.length; i++) {
                run.epoch(new Epoch(
                        i + 1, Samples.score(1), Samples.score(losses[i]), Samples.score(1 / losses[i]), 0.25, 0.1));
            }
            boolean finite = Double.isFinite(losses[losses.length - 1]);
            run.finish(Samples.outcome(finite ? Ending.ALL_EPOCHS : Ending.DIVERGED, 1));
            keys.add(trial.key());
        }
        entries.add(new StoredSweep.Entry(List.of(spec.get("hidden"), spec.get("lr")), keys, false));
        return this;
    }

    public Leaderboard finish() {
        List<Parameter> parameters = List.of(choices("hidden", "[[8], [16], [32]]"), choices("lr", "[0.01, 0.1, 1.0]"));
        experiment.attach(
                StoredSweep.ATTACHMENT,
                new StoredSweep(
                        1,
                        SweepSpec.Method.GRID,
                        Metric.LOSS,
                        parameters,
                        List.of(3),
                        entries.size(),
                        entries,
                        List.of()));
        experiment.finish(Experiment.Status.FINISHED, "", null);
        return Leaderboard.of(store, experiment.id()).orElseThrow();
    }

    static Parameter choices(String name, String json) {
        return Parameter.of(
                name,
                new SweepSpec.Choices(Json.MAPPER.readTree(json).valueStream().toList()));
    }
}
