package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.score;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.query.RunReference;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Score;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BestRunTest {
    private static String store(
            ExperimentLog experiment, String spec, Score train, @Nullable Score validation, Score test) {
        RunLog run = experiment.startRun(Samples.newRun("scratch", spec));
        run.epoch(new Epoch(1, train, validation, test, 1, 1));
        run.finish(Samples.outcome(Outcome.Ending.ALL_EPOCHS, 1));
        return run.id();
    }

    @Test
    void neitherTestRowsNorThePerceptronsLossPickIt(@TempDir Path folder) {
        try (Store store = Store.open(folder)) {
            ExperimentLog plain = store.startExperiment(Experiment.Kind.RUN, "plain");
            store(plain, "{}", score(0.5), null, score(0.1));
            String bestOnTraining = store(plain, "{}", score(0.4), null, score(0.9));
            assertThat(RunReference.resolve(store, "best").id()).isEqualTo(bestOnTraining);

            ExperimentLog perceptron = store.startExperiment(Experiment.Kind.RUN, "perceptron");
            String spec = "{\"loss\": \"perceptron\", \"metric\": \"loss\"}";
            store(perceptron, spec, score(0.1), Samples.score(0.001, 0.6, 0.6), score(0.1));
            String accurate = store(perceptron, spec, score(0.2), Samples.score(3, 0.9, 0.9), score(0.2));
            assertThat(RunReference.resolve(store, "best").id()).isEqualTo(accurate);
        }
    }
}
