package dev.lockstep.training;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.training.Outcome.Ending;
import dev.lockstep.training.Samples.Recorder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TrainingLoopTest {
    private static final Optimizer ADAM = new Optimizer.Adam(0, false);
    private final DataFile noise = Samples.noise();

    private Outcome run(TrainJob job, DataFile file, Recorder recorder) {
        return TrainingLoop.run(ModelImplementation.of(new Float32Reference()), job, file, recorder);
    }

    @Property(tries = 10, seed = "1")
    void aPausedRunGoesOnWithTheSameBits(@ForAll long seed, @ForAll @IntRange(min = 1, max = 5) int pause) {
        Recipe recipe = Samples.recipe(ADAM, 0.05, 6, 0);
        Recorder unbroken = new Recorder();
        Outcome whole = run(new TrainJob("", recipe, seed, 1, true, false, 6, null), noise, unbroken);

        Recorder broken = new Recorder();
        Outcome first = run(new TrainJob("", recipe, seed, 1, true, false, pause, null), noise, broken);
        Outcome rest = run(new TrainJob("", recipe, seed, 1, true, false, 6, first.checkpoint()), noise, broken);

        assertThat(first.ending()).isEqualTo(Ending.PAUSED);
        assertThat(broken.testScores()).isEqualTo(unbroken.testScores());
        assertThat(rest.parameters()).isEqualTo(whole.parameters());
        assertThat(rest.keptEpoch()).isEqualTo(whole.keptEpoch());
    }

    @Test
    void patienceStopsAndKeepsTheBestEpoch() {
        Recorder recorder = new Recorder();
        Outcome outcome = run(TrainJob.whole("", Samples.recipe(ADAM, 0.02, 200, 3), 1, 1, true), noise, recorder);
        Epoch best = recorder.epochs.stream()
                .min(Comparator.comparingDouble(epoch -> epoch.validation().loss()))
                .orElseThrow();

        assertThat(outcome.ending()).isEqualTo(Ending.OUT_OF_PATIENCE);
        assertThat(recorder.epochs).hasSize(best.number() + 3);
        assertThat(outcome.keptEpoch()).isEqualTo(best.number());
        int[] confusion = outcome.confusion();
        int right = confusion[0] + confusion[4] + confusion[8];
        assertThat(right / 20.0).isEqualTo(best.test().accuracy());
        assertThat(outcome.mistakes())
                .hasSize(20 - right)
                .isSortedAccordingTo(Comparator.comparingDouble(mistake -> -mistake.confidence()));
    }

    @Test
    void testRowsNeitherEndARunNorChooseItsEpoch() {
        float[] features = noise.data().features().clone();
        Arrays.fill(features, features.length - 10, features.length, Float.POSITIVE_INFINITY);
        Dataset spoilt = new Dataset(5, features, noise.data().labels());
        for (DataShape shape : List.of(noise.shape(), new DataShape(5, 3, 50, 0, 20, 0))) {
            TrainJob job = TrainJob.whole("", Samples.recipe(ADAM, 0.02, 20, 3), 1, 1, false);
            Outcome expected = run(job, new DataFile(shape, noise.data()), new Recorder());
            Outcome actual = run(job, new DataFile(shape, spoilt), new Recorder());

            assertThat(actual.ending()).isEqualTo(expected.ending());
            assertThat(actual.parameters()).isEqualTo(expected.parameters());
        }
    }

    @Test
    void aNonFiniteLossEndsTheRun() {
        Recorder recorder = new Recorder();
        Recipe recipe = Samples.recipe(Optimizer.Sgd.PLAIN, 1e30, 50, 0);

        assertThat(run(TrainJob.whole("", recipe, 1, 1, true), noise, recorder).ending())
                .isEqualTo(Ending.DIVERGED);
        assertThat(recorder.epochs).hasSize(1);
    }

    @Test
    void thePerceptronLearnsOrInOneUpdate() {
        float[] corners = {1, 1, 1, -1, -1, 1, -1, -1, 1, 1, 1, -1, -1, 1, -1, -1};
        DataFile or = new DataFile(
                new DataShape(2, 2, 4, 0, 4, 0), new Dataset(2, corners, new int[] {1, 1, 1, 0, 1, 1, 1, 0}));
        Model model = Model.of(new Network(List.of(2, 1), Activation.RELU, Loss.PERCEPTRON));
        Recipe recipe = new Recipe(
                model, Optimizer.Sgd.PLAIN, new Init.Zeros(), 0.5, Schedule.CONSTANT, 1, 20, false, Metric.LOSS, 0);
        Recorder recorder = new Recorder();

        Outcome outcome = run(TrainJob.whole("", recipe, 0, 1, true), or, recorder);

        assertThat(outcome.ending()).isEqualTo(Ending.SEPARATED);
        assertThat(outcome.parameters()).containsExactly(0.5f, 0.5f, 0.5f);
        assertThat(recorder.epochs)
                .extracting(epoch -> epoch.train().accuracy())
                .containsExactly(0.75, 1.0);
        assertThat(outcome.frames()).extracting(Outcome.Frame::row).containsExactly(-1, 0);
    }
}
