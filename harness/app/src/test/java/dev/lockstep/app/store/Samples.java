package dev.lockstep.app.store;

import dev.lockstep.app.support.Json;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Score;
import java.util.List;
import java.util.Map;

/** Made-up runs for tests that need a store with something in it. */
public final class Samples {
    public static final Provenance PROVENANCE = new Provenance("build", "0.1.0", "c0ffee", true);
    public static final Platform PLATFORM = new Platform("plain arrays", "scalar", "JVM 17", "Linux", "A CPU", 2, 1);
    public static final RunData DATA = RunData.of("data-hash", Map.of("classes", List.of("no", "yes")));

    private Samples() {}

    public static NewRun newRun(String implementation, String specJson) {
        return new NewRun(implementation, 1, Json.MAPPER.readTree(specJson), DATA, PROVENANCE, null, false);
    }

    /** Test accuracy is 1 / (1 + loss), and the training loss is half the test loss. */
    public static Epoch epoch(int number, double testLoss) {
        return new Epoch(number, score(testLoss / 2), null, score(testLoss), 0.25, 0.125);
    }

    public static Score score(double loss) {
        double accuracy = Double.isFinite(loss) ? 1 / (1 + loss) : 0.99;
        return score(loss, accuracy, accuracy / 2);
    }

    public static Score score(double loss, double accuracy, double balancedAccuracy) {
        return new Score(
                Map.of(Metric.LOSS, loss, Metric.ACCURACY, accuracy, Metric.BALANCED_ACCURACY, balancedAccuracy)::get);
    }

    public static Outcome outcome(Outcome.Ending ending, int keptEpoch) {
        return new Outcome(
                ending, keptEpoch, new float[] {1, 2, 3}, new int[] {4, 1, 0, 5}, List.of(), List.of(), 1 << 20, null);
    }

    /** Stores a whole run, which has diverged if its last loss is not finite. */
    public static RunLog train(ExperimentLog experiment, NewRun run, double... testLosses) {
        RunLog log = experiment.startRun(run);
        log.platform(PLATFORM);
        for (int i = 0; i < testLosses.length; i++) {
            log.epoch(epoch(i + 1, testLosses[i]));
        }
        boolean finite = Double.isFinite(testLosses[testLosses.length - 1]);
        log.finish(outcome(finite ? Outcome.Ending.ALL_EPOCHS : Outcome.Ending.DIVERGED, testLosses.length));
        return log;
    }
}
