package dev.lockstep.training.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.training.Init;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EndlessTrainingTest {
    private final List<String> calls = new ArrayList<>();

    @Test
    void trainsWholeBatchesAndStartsAgainAfterTheLastEpoch() {
        Model model = Model.of(new Network(List.of(1, 2), Activation.RELU, Loss.CROSS_ENTROPY));
        Recipe recipe = new Recipe(
                model, new Optimizer.Sgd(0, 0), new Init.Zeros(), 0.1, Schedule.CONSTANT, 2, 2, false, Metric.LOSS, 0);
        EndlessTraining training = new EndlessTraining(new Listener(), recipe, 0, new float[4], 5);

        assertThat(training.train(3)).isEqualTo(4);
        assertThat(training.train(7)).isEqualTo(8);
        assertThat(calls).containsExactly("[0, 1, 2, 3]", "[4]", "[0, 1, 2, 3, 4]", "restart", "[0, 1]");
    }

    private final class Listener implements Trainer {
        @Override
        public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
            assertThat(logits).hasSize(2 * rows.length);
            calls.add(Arrays.toString(rows));
        }

        @Override
        public void predict(int[] rows, float[] logits) {
            calls.add("predict");
        }

        @Override
        public float[] parameters() {
            return new float[4];
        }

        @Override
        public void setParameters(float[] parameters) {
            calls.add("restart");
        }
    }
}
