package dev.lockstep.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PredictionsTest {
    @Test
    void scoresAreUnclippedMeansOverRowsAndTiesGoToTheFirstClass() {
        DataFile file =
                new DataFile(new DataShape(1, 3, 3, 0, 0, 0), new Dataset(1, new float[3], new int[] {0, 1, 1}));
        Model model = Model.of(new Network(List.of(1, 3), Activation.RELU, Loss.CROSS_ENTROPY));
        Predictions predictions = new Predictions(model, file, new int[] {0, 1, 2});
        float[] logits = {7, 7, 7, 1000, 0, 0, 0, 1000, 0};
        System.arraycopy(logits, 0, predictions.logits(), 0, logits.length);

        Score score = predictions.score(1);

        assertThat(score.loss()).isCloseTo((Math.log(3) + 1000) / 3, within(1e-12));
        assertThat(score.accuracy()).isEqualTo(2.0 / 3);
        assertThat(score.balancedAccuracy()).isEqualTo(0.75);
        assertThat(predictions.confusion()).containsExactly(1, 0, 0, 1, 1, 0, 0, 0, 0);
    }

    @Test
    void everyRowCountsOnceOnAnyNumberOfThreads() {
        int rows = 23_456;
        Random random = new Random(1);
        int[] labels = random.ints(rows, 0, 2).toArray();
        DataFile file = new DataFile(new DataShape(1, 2, rows, 0, 0, 0), new Dataset(1, new float[rows], labels));
        Model model = Model.of(new Network(List.of(1, 2), Activation.RELU, Loss.CROSS_ENTROPY));
        Predictions predictions = new Predictions(model, file, Draws.range(0, rows));
        double loss = 0;
        int right = 0;
        for (int row = 0; row < rows; row++) {
            float lead = (float) random.nextGaussian();
            predictions.logits()[2 * row + labels[row]] = lead;
            loss += Math.log1p(Math.exp(-lead));
            right += lead > 0 ? 1 : 0;
        }

        Score alone = predictions.score(1);

        assertThat(alone.loss()).isCloseTo(loss / rows, within(1e-12));
        assertThat(alone.accuracy()).isEqualTo((double) right / rows);
        assertThat(List.of(predictions.score(2), predictions.score(16))).containsOnly(alone);
    }
}
