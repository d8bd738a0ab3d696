package dev.lockstep.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import java.util.List;
import org.junit.jupiter.api.Test;

class PredictionsTest {
    @Test
    void scoresAreUnclippedMeansOverRowsAndTiesGoToTheFirstClass() {
        DataFile file =
                new DataFile(new DataShape(1, 3, 3, 0, 0, 0), new Dataset(1, new float[3], new int[] {0, 1, 1}));
        Network network = new Network(List.of(1, 3), Activation.RELU, Loss.CROSS_ENTROPY);
        Predictions predictions = new Predictions(network, file, new int[] {0, 1, 2});
        float[] logits = {7, 7, 7, 1000, 0, 0, 0, 1000, 0};
        System.arraycopy(logits, 0, predictions.logits(), 0, logits.length);

        Score score = predictions.score();

        assertThat(score.loss()).isCloseTo((Math.log(3) + 1000) / 3, within(1e-12));
        assertThat(score.accuracy()).isEqualTo(2.0 / 3);
        assertThat(score.balancedAccuracy()).isEqualTo(0.75);
        assertThat(predictions.confusion()).containsExactly(1, 0, 0, 1, 1, 0, 0, 0, 0);
    }
}
