package dev.lockstep.conformance;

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
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckResult.Verdict;
import dev.lockstep.reference.CrossCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.TrainingPlan;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NoFalseAlarmTest {
    private static final ModelImplementation RIGHT = ModelImplementation.of(new PlainFloats(Bug.NONE));
    private static final Network SMALL = new Network(List.of(6, 5, 3), Activation.RELU, Loss.CROSS_ENTROPY);

    private static void assertPasses(CheckResult result) {
        assertThat(result.passed())
                .as("%s %s", result.summary(), result.mismatch())
                .isTrue();
    }

    @Test
    void passesRandomScenarios() {
        for (long seed = 0; seed < 100; seed++) {
            assertPasses(Scenario.random(seed).check(RIGHT, Depth.FULL));
            assertPasses(Scenario.random(seed).check(new PlainFloats(Bug.HIDES_MOMENTS), Depth.BRIEF));
        }
    }

    @Test
    void acceptsEitherSideOfAKinkThatRoundingDecides() {
        // The hidden sum is 2^-25 in float64, and 0 once float32 has added it to 1.
        Network network = new Network(List.of(3, 1, 2), Activation.RELU, Loss.CROSS_ENTROPY);
        float[] parameters = {1, 0x1p-25f, -1, 0, 1, -1, 0, 0};
        Dataset data = new Dataset(3, new float[] {1, 1, 1}, new int[] {0});
        ModelSetup setup = new ModelSetup(Model.of(network), Optimizer.Sgd.PLAIN, parameters, data, 1);
        CheckResult result = CrossCheck.run(RIGHT, setup, TrainingPlan.inOrder(1, 1, 1, 0.1), Depth.FULL);
        assertPasses(result);
        assertThat(result.steps().get(0).deviations()).anyMatch(deviation -> deviation.largestError() > 0.9);
    }

    @Test
    void acceptsTheBiasedRoundingOfEqualTermsInEqualUnits() {
        for (Activation activation : Activation.values()) {
            Network network = new Network(List.of(200, 30, 30, 2), activation, Loss.CROSS_ENTROPY);
            float[] parameters = new float[network.parameterCount()];
            Arrays.fill(parameters, 0.013f);
            Arrays.fill(parameters, network.weightOffset(2), network.weightOffset(2) + 30, -0.07f);
            float[] features = new float[200 * 300];
            Arrays.fill(features, 0.1f);
            Dataset data = new Dataset(200, features, new int[300]);
            ModelSetup setup = new ModelSetup(Model.of(network), Optimizer.Sgd.PLAIN, parameters, data, 1);
            assertPasses(CrossCheck.run(RIGHT, setup, TrainingPlan.inOrder(2, 300, 300, 0.01), Depth.FULL));
        }
    }

    @Test
    void acceptsAStepFromAMomentThatIsThenFlushedToZero() {
        Network linear = new Network(List.of(6, 3), Activation.RELU, Loss.CROSS_ENTROPY);
        Scenario subnormal =
                Scenario.of(linear, new Optimizer.Adam(0, false), 4).scaled(1e-37, 0);
        assertPasses(subnormal.check(new PlainFloats(Bug.FLUSHES_SUBNORMAL_MOMENTS), Depth.FULL));
    }

    @Test
    void divergenceIsNoFaultAndIsReported() {
        ModelSetup setup = Scenario.of(SMALL, new Optimizer.Sgd(0, 1), 8).setup();
        CheckResult result = CrossCheck.run(RIGHT, setup, TrainingPlan.inOrder(200, 1, 19, 3.5), Depth.FULL);
        assertPasses(result);
        assertThat(result.notCovered()).anyMatch(gap -> gap.contains("diverged"));
    }

    @Test
    void numbersBeyondFloat32FromTheStartAreNotAPass() {
        CheckResult result =
                Scenario.of(SMALL, Optimizer.Sgd.PLAIN, 4).scaled(1e30, 1).check(RIGHT, Depth.FULL);
        assertThat(result.verdict()).isEqualTo(Verdict.NOT_CHECKED);
    }

    @Test
    void saysWhatHiddenMomentsLeaveUnchecked() {
        CheckResult result = Scenario.of(SMALL, new Optimizer.Adam(0, false), 4)
                .check(new PlainFloats(Bug.HIDES_MOMENTS), Depth.FULL);
        assertPasses(result);
        assertThat(result.notCovered()).anyMatch(gap -> gap.contains("optimizerState()"));
    }

    @Test
    void briefCheckNarrowsAHugeNetworkAndSaysSo() {
        Network huge = new Network(List.of(10, 1500, 1500, 2), Activation.TANH, Loss.CROSS_ENTROPY);
        CheckResult result = Scenario.of(huge, Optimizer.Sgd.PLAIN, 2).check(RIGHT, Depth.BRIEF);
        assertPasses(result);
        assertThat(result.notCovered()).anyMatch(gap -> gap.contains("narrowed to [10, 750, 375, 2]"));
    }

    @Test
    void anUnsupportedSpecIsNotChecked() {
        Implementation refusing = new Implementation() {
            @Override
            public String name() {
                return "refusing";
            }

            @Override
            public String library() {
                return "none";
            }

            @Override
            public Optional<String> unsupported(Network network, Optimizer optimizer) {
                return Optional.of("only sigmoid");
            }

            @Override
            public Trainer open(Setup setup) {
                throw new AssertionError("opened");
            }
        };
        CheckResult result = Scenario.of(SMALL, Optimizer.Sgd.PLAIN, 4).check(refusing, Depth.FULL);
        assertThat(result.verdict()).isEqualTo(Verdict.NOT_CHECKED);
        assertThat(result.summary()).contains("only sigmoid");
    }
}
