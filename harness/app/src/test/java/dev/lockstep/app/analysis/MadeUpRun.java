package dev.lockstep.app.analysis;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.RunData;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Samples;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Outcome.Ending;
import dev.lockstep.training.Score;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Stores a run with chosen figures. Its loss is 1 less its accuracy, and a NaN accuracy makes it diverge. */
public final class MadeUpRun {
    public static final int TRAIN_ROWS = 1000;

    private final String implementation;
    private final Map<String, Object> spec = new LinkedHashMap<>(Map.of("data", "blobs"));
    private DataInfo data = images(List.of("no", "yes"));
    private long seed = 1;
    private double warmUpSeconds = 2;
    private double steadySeconds = 1;
    private BriefCheck check = new BriefCheck(BriefCheck.Verdict.PASSED, "agrees");
    private Provenance provenance = Samples.PROVENANCE;
    private Ending ending = Ending.ALL_EPOCHS;
    private List<Outcome.Frame> frames = List.of();
    private boolean shared;
    private int keptEpoch;

    public MadeUpRun(String implementation) {
        this.implementation = implementation;
    }

    /** Two classes of 2 by 2 pictures. */
    public static DataInfo images(List<String> classes) {
        DataShape shape = new DataShape(4, 2, TRAIN_ROWS, 0, 10, 2);
        return new DataInfo(
                "pictures", "abc", shape, classes, new Preprocessing.Pixels(4, 255), List.of(), 0.5, 0, List.of());
    }

    public MadeUpRun with(String key, Object value) {
        spec.put(key, value);
        return this;
    }

    public MadeUpRun on(DataInfo info) {
        data = info;
        return this;
    }

    public MadeUpRun seed(long value) {
        seed = value;
        return this;
    }

    public MadeUpRun seconds(double warmUp, double steady) {
        warmUpSeconds = warmUp;
        steadySeconds = steady;
        return this;
    }

    public MadeUpRun check(BriefCheck.Verdict verdict, String summary) {
        check = new BriefCheck(verdict, summary);
        return this;
    }

    public MadeUpRun build(String hash) {
        provenance = new Provenance(hash, "0.1.0", null, false);
        return this;
    }

    public MadeUpRun ending(Ending value) {
        ending = value;
        return this;
    }

    public MadeUpRun keeping(int epoch) {
        keptEpoch = epoch;
        return this;
    }

    public MadeUpRun frames(Outcome.Frame... values) {
        frames = List.of(values);
        return this;
    }

    public MadeUpRun sharingTheMachine() {
        shared = true;
        return this;
    }

    public Epoch epoch(int number, double accuracy) {
        Score score = Double.isNaN(accuracy)
                ? Samples.score(accuracy, 0.999, 0.999)
                : Samples.score(1 - accuracy, accuracy, accuracy);
        Score train = Samples.score(score.loss() / 2, score.accuracy() / 2, score.accuracy() / 2);
        Score validation = spec.containsKey("validation") ? score : null;
        return new Epoch(number, train, validation, score, number == 1 ? warmUpSeconds : steadySeconds, 0.125);
    }

    /** Leaves the run running. */
    public RunLog start(ExperimentLog experiment, double... accuracies) {
        RunLog log = experiment.startRun(new NewRun(
                implementation,
                seed,
                Json.MAPPER.valueToTree(spec),
                RunData.of(data.hash(), data),
                provenance,
                null,
                shared));
        log.platform(Samples.PLATFORM);
        log.check(check);
        for (int i = 0; i < accuracies.length; i++) {
            log.epoch(epoch(i + 1, accuracies[i]));
        }
        return log;
    }

    public void finish(RunLog log) {
        List<Epoch> epochs = log.epochs();
        boolean diverged = Double.isNaN(epochs.getLast().test().loss());
        byte[] pixels = data.shape().imageWidth() > 0 ? new byte[] {0, 85, (byte) 170, (byte) 255} : new byte[0];
        log.finish(new Outcome(
                diverged ? Ending.DIVERGED : ending,
                keptEpoch > 0 ? keptEpoch : epochs.size(),
                new float[] {1, 2, 3},
                new int[] {4, 1, 2, 3},
                List.of(new Outcome.Mistake(7, 0, 1, 0.975, pixels)),
                frames,
                150_000_000,
                null));
    }

    public RunLog store(ExperimentLog experiment, double... accuracies) {
        RunLog log = start(experiment, accuracies);
        finish(log);
        return log;
    }
}
