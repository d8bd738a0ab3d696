package dev.lockstep.training.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Init;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.Schedule;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimedStretchTest {
    /** A sleep never ends early, so this bound holds on any machine, however fast. */
    @Test
    void aStallThatMostSlicesEscapeCountsInFull() {
        Recipe recipe = new Recipe(
                Model.of(new Network(List.of(1, 2), Activation.RELU, Loss.CROSS_ENTROPY)),
                new Optimizer.Sgd(0, 0),
                new Init.Zeros(),
                0.1,
                Schedule.CONSTANT,
                1,
                1,
                false,
                Metric.LOSS,
                0);
        DataFile file = new DataFile(new DataShape(1, 2, 4, 0, 1, 0), new Dataset(1, new float[5], new int[5]));

        SpeedSample sample =
                TimedStretch.run(ModelImplementation.of(new Stalling()), new SpeedJob("", recipe, 0, 1, 1), file);

        // Ten rows take ten sleeps of 2 ms and one of 12 ms.
        assertThat(sample.rowsPerSecond()).isLessThan(1.02 * 10 / 0.032);
    }

    private static final class Stalling implements Implementation, Trainer {
        private int trained;

        @Override
        public String name() {
            return "stalling";
        }

        @Override
        public String library() {
            return "none";
        }

        @Override
        public Trainer open(Setup setup) {
            return this;
        }

        @Override
        public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
            try {
                for (int _ : rows) {
                    Thread.sleep(++trained % 10 == 0 ? 14 : 2);
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        @Override
        public void predict(int[] rows, float[] logits) {}

        @Override
        public float[] parameters() {
            return new float[4];
        }

        @Override
        public void setParameters(float[] parameters) {}
    }
}
