package dev.lockstep.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.Cause;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CrossCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.TinyCase;
import dev.lockstep.reference.TrainingPlan;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeededBugsTest {
    private static final String BUGS = """
            SUM_FOR_MEAN                   | sgd      | step 1, layer 3, bias gradient: 32 times the reference | SUM_FOR_MEAN
            AVERAGED_TWICE                 | sgd      | step 1, layer 3, bias gradient: 0.03125 times          | AVERAGED_TWICE
            FULL_DIVISOR_ON_SHORT_BATCH    | sgd      | step 3 (the short last batch), layer 3, bias gradient  | SHORT_BATCH_DIVISOR
            FLIPPED_SIGN                   | sgd      | step 1, layer 3, bias gradient: -1 times               | SIGN
            TRANSPOSED_WEIGHTS             | sgd      | step 1, layer 2, logits                                | TRANSPOSED
            TRANSPOSED_GRADIENT            | sgd      | step 1, layer 2, weight gradient                       | TRANSPOSED
            NO_BIAS_GRADIENT               | sgd      | step 1, layer 2, bias gradient: all zeros              | NEVER_COMPUTED
            NO_BIAS_IN_FORWARD             | sgd      | step 1, layer 2, logits                                | BIAS_IGNORED
            WRONG_ACTIVATION               | sgd      | step 1, layer 2, logits                                | FORWARD_PRODUCT
            WRONG_ACTIVATION_DERIVATIVE    | sgd      | step 1, layer 2, bias gradient                         | BACK_PROPAGATION
            GRADIENTS_NOT_CLEARED          | sgd      | step 2, layer 3, bias gradient                         | STATE_CARRIED_OVER
            GRADIENTS_CLEARED_ONCE_A_CALL  | sgd      | step 2 (last batch of a longer call), layer 3, bias update | STALE_WITHIN_CALL
            UPDATED_BEFORE_PROPAGATING     | sgd      | step 1, layer 2, bias gradient                         | UPDATED_TOO_EARLY
            UPDATE_AFTER_EVERY_ROW         | sgd      | step 1, layer 3, logits                                | ROWS_INTERFERE
            UNSTABLE_SOFTMAX               | sgd      | step 1 (with large output biases), layer 3, bias gradient: not finite | UNSTABLE_SOFTMAX
            UNSTABLE_SOFTMAX_IN_DOUBLES    | sgd      | step 1 (with large output biases), layer 3, bias gradient: not finite | UNSTABLE_SOFTMAX
            BIAS_GRADIENT_OF_LAST_ROW      | sgd      | step 1, layer 2, bias gradient                         | BIAS_SUM
            SKIPS_SHORT_BATCH              | sgd      | step 3 (the short last batch), layer 3, logits         | SHORT_BATCH_SKIPPED
            FIXED_LEARNING_RATE            | sgd      | step 1, layer 3, bias gradient                         | RATE_IGNORED
            FORWARD_DROPS_TAIL             | sgd      | step 1, layer 2, logits: as if the last 3 of its 19    | DROPPED_TAIL
            GRADIENT_DROPS_TAIL            | sgd      | step 1, layer 2, weight gradient: zero in the last 3 of 19 columns | DROPPED_TAIL
            HALF_PRECISION_PRODUCTS        | sgd      | step 1, layer 2, logits                                | FORWARD_PRODUCT
            PREDICTS_PROBABILITIES         | sgd      | step 1, layer 3, prediction                            | OUTPUT_ALTERED
            DECAY_SKIPS_BIASES             | decay    | step 1, layer 3, bias update                           | DECAY_SKIPS_BIASES
            DECAY_SKIPS_BIASES             | adamw    | step 1, layer 3, bias update                           | DECAY_SKIPS_BIASES
            DECAY_COUPLING_SWAPPED         | adamw    | step 1, layer 3, bias first moment                     | DECAY_COUPLING
            DAMPENED_MOMENTUM              | momentum | step 1, layer 3, bias first moment: 0.1 times          | DAMPENED_MOMENTUM
            HIDES_DAMPENED_MOMENTUM        | momentum | step 2, layer 3, bias update                           | DAMPENED_MOMENTUM
            NESTEROV_MOMENTUM              | momentum | step 1, layer 3, bias update: 1.9 times                | NESTEROV
            ADAM_WITHOUT_BIAS_CORRECTION   | adam     | step 1, layer 3, bias update: 3.162 times              | NO_BIAS_CORRECTION
            ADAM_EPSILON_BEFORE_CORRECTION | adam     | step 1, layer 3, weight update                         | EPSILON_MISPLACED
            ADAM_EPSILON_INSIDE_ROOT       | adam     | step 1, layer 3, weight update                         | EPSILON_MISPLACED
            ADAM_STEP_COUNT_STUCK          | adam     | step 2, layer 3, bias update                           | STEP_COUNT
            """;

    private static final Network NETWORK = new Network(List.of(13, 19, 7, 5), Activation.RELU, Loss.CROSS_ENTROPY);

    private static ModelImplementation seeded(Bug bug) {
        return ModelImplementation.of(new PlainFloats(bug));
    }

    private static Scenario scenario(String optimizer) {
        return Scenario.of(
                NETWORK,
                switch (optimizer) {
                    case "decay" -> new Optimizer.Sgd(0, 0.05);
                    case "momentum" -> new Optimizer.Sgd(0.9, 0);
                    case "adam" -> new Optimizer.Adam(0, false);
                    case "adamw" -> new Optimizer.Adam(0.05, true);
                    default -> Optimizer.Sgd.PLAIN;
                },
                32);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = BUGS)
    void placesEachBugAndNamesItsCause(Bug bug, String optimizer, String headline, Cause cause) {
        for (Depth depth : Depth.values()) {
            CheckResult result = scenario(optimizer).check(seeded(bug), depth);
            assertThat(result.failed()).as("%s check fails", depth).isTrue();
            // The brief check numbers its fewer steps differently.
            assertThat(result.summary())
                    .contains(headline.substring(depth == Depth.FULL ? 0 : headline.indexOf("layer")));
            assertThat(result.mismatch().cause()).as("%s", depth).isEqualTo(cause);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = BUGS)
    void shrinksEachBugToACaseThatReplays(Bug bug, String optimizer) {
        Scenario scenario = scenario(optimizer);
        CheckResult result = scenario.check(seeded(bug), Depth.FULL);
        TinyCase tiny = result.tinyCase();
        assertThat(tiny).isNotNull();
        assertThat(tiny.parameters()).hasSizeLessThan(NETWORK.parameterCount() / 4);
        assertThat(tiny.mismatch().place()).isEqualTo(result.mismatch().place());
        assertThat(tiny.actual()).isNotEqualTo(tiny.expected());
        assertThat(CrossCheck.replay(seeded(bug), tiny, scenario.optimizer(), 1).mismatch())
                .isEqualTo(tiny.mismatch());
        assertThat(CrossCheck.replay(seeded(Bug.NONE), tiny, scenario.optimizer(), 1)
                        .passed())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = BUGS)
    void briefCheckCatchesEachBugInAWideNetworkWithZeroBiases(Bug bug, String optimizer) {
        Network wide = new Network(List.of(300, 100, 50, 10), Activation.RELU, Loss.CROSS_ENTROPY);
        Scenario scenario = Scenario.of(wide, scenario(optimizer).optimizer(), 20);
        ModelSetup setup = scenario.setup();
        for (int l = 0; l < wide.layers(); l++) {
            Arrays.fill(setup.parameters(), wide.biasOffset(l), wide.weightOffset(l + 1), 0);
        }
        assertThat(CrossCheck.run(seeded(bug), setup, scenario.plan(), Depth.BRIEF)
                        .failed())
                .isTrue();
    }

    @Test
    void aWrongSmallGradientDoesNotHideBehindLargeOnes() {
        Scenario scenario = scenario("sgd");
        ModelSetup setup = scenario.setup();
        for (int row = 0; row < scenario.rows(); row++) {
            setup.data().features()[row * NETWORK.inputs() + 4] *= 1e-7f;
        }
        CheckResult result = CrossCheck.run(seeded(Bug.SMALL_GRADIENTS_DROPPED), setup, scenario.plan(), Depth.FULL);
        assertThat(result.summary()).startsWith("step 1, layer 1, weight gradient");
        assertThat(result.mismatch().worst().index().get(1)).isEqualTo(4);
        assertThat(Math.abs(result.mismatch().worst().expected())).isLessThan(1e-7);
    }

    @Test
    void kinksInADeepWideNetworkDoNotHideAThousandthInItsLowerLayers() {
        Network deep = new Network(List.of(200, 256, 256, 256, 256, 10), Activation.RELU, Loss.CROSS_ENTROPY);
        CheckResult result =
                Scenario.of(deep, Optimizer.Sgd.PLAIN, 64).check(seeded(Bug.GRADIENT_OFF_BY_A_THOUSANDTH), Depth.FULL);
        assertThat(result.summary()).contains("layer 2, weight gradient: 1.001 times the reference");
    }

    @Test
    void findsTheStepBetweenSamplesThatFirstGaveNaN() {
        Scenario scenario = scenario("sgd");
        CheckResult result = CrossCheck.run(
                seeded(Bug.NAN_AT_STEP_37), scenario.setup(), TrainingPlan.inOrder(9, 1, 75, 0.01), Depth.FULL);
        assertThat(result.summary()).isEqualTo("step 37, layer 3, bias update: not finite");
    }

    @Test
    void holdsThePerceptronToUpdatingAtZeroMargin() {
        Network perceptron = new Network(List.of(2, 1), Activation.RELU, Loss.PERCEPTRON);
        Scenario fromZeros = Scenario.of(perceptron, Optimizer.Sgd.PLAIN, 1).scaled(1, 0);
        assertThat(fromZeros
                        .check(seeded(Bug.PERCEPTRON_IGNORES_ZERO_MARGIN), Depth.FULL)
                        .summary())
                .isEqualTo("step 1, layer 1, bias gradient: all zeros");
    }

    @Test
    void blamesTheSetterAndNotTheGradient() {
        for (Depth depth : Depth.values()) {
            CheckResult result = scenario("sgd").check(seeded(Bug.IGNORES_SET_PARAMETERS), depth);
            assertThat(result.mismatch().cause()).isEqualTo(Cause.SETTER);
        }
    }

    @Test
    void reportsAnExceptionWithItsStepAndLine() {
        CheckResult result = scenario("sgd").check(seeded(Bug.THROWS_ON_SHORT_BATCH), Depth.FULL);
        assertThat(result.failed()).isTrue();
        assertThat(result.summary()).contains("step 3", "IndexOutOfBoundsException: row 11", "PlainFloats.java:");
    }
}
