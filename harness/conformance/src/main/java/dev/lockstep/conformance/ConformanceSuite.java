package dev.lockstep.conformance;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.Mismatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * What every implementation must do. Extend it in a test class and supply {@link #implementation()}. Cases that the
 * implementation calls unsupported are left out.
 */
public abstract class ConformanceSuite {
    private static final List<Optimizer> OPTIMIZERS = List.of(
            Optimizer.Sgd.PLAIN,
            new Optimizer.Sgd(0, 0.05),
            new Optimizer.Sgd(0.9, 0.05),
            new Optimizer.Adam(0, false),
            new Optimizer.Adam(0.05, false),
            new Optimizer.Adam(0.05, true));

    protected abstract Implementation implementation();

    /** How many seeded random trainings are checked. */
    protected int randomScenarios() {
        return 12;
    }

    @Test
    public void namesItselfAndSupportsSomething() {
        assertFalse(implementation().name().isBlank(), "name()");
        assertFalse(implementation().library().isBlank(), "library()");
        assertTrue(supported(ordinary()).findAny().isPresent(), "unsupported() refuses every case of this suite");
    }

    @TestFactory
    public Stream<DynamicTest> agreesOnEveryActivationLossAndOptimizer() {
        return each(supported(ordinary()), this::assertAgrees);
    }

    @TestFactory
    public Stream<DynamicTest> agreesOnAwkwardShapesAndNumbers() {
        List<Scenario> scenarios = new ArrayList<>();
        for (Activation activation : Activation.values()) {
            Scenario small = Scenario.of(network(activation, 6, 5, 3), Optimizer.Sgd.PLAIN, 4);
            scenarios.add(small.scaled(100, 1));
            scenarios.add(small.scaled(1, 0));
            // Every hidden sum is exactly 0, where ReLU's slope is 0.
            scenarios.add(small.scaled(0, 1));
            scenarios.add(Scenario.of(network(activation, 131, 67, 10), Optimizer.Sgd.PLAIN, 37));
            scenarios.add(Scenario.of(network(activation, 1, 1, 2), Optimizer.Sgd.PLAIN, 1));
            scenarios.add(Scenario.of(network(activation, 9, 17, 8, 5, 4), Optimizer.Sgd.PLAIN, 6));
        }
        scenarios.add(Scenario.of(network(Activation.RELU, 5, 3), Optimizer.Sgd.PLAIN, 3));

        scenarios.add(Scenario.of(network(Activation.TANH, 6, 5, 3), new Optimizer.Adam(0, false), 4)
                .scaled(1e-4, 1e-3));
        scenarios.add(Scenario.of(perceptron(), Optimizer.Sgd.PLAIN, 1).scaled(1, 0));
        return each(supported(scenarios.stream()), this::assertAgrees);
    }

    @TestFactory
    public Stream<DynamicTest> agreesOnRandomScenarios() {
        return each(supported(LongStream.range(0, randomScenarios()).mapToObj(Scenario::random)), this::assertAgrees);
    }

    @TestFactory
    public Stream<DynamicTest> givesTheSameBitsAfterResumingInAnotherTrainer() {
        return each(oneForEachOptimizer(), scenario -> {
            try (Trainer whole = open(scenario);
                    Trainer repeated = open(scenario);
                    Trainer resumed = open(scenario)) {
                assertArrayEquals(epoch(whole, scenario), epoch(repeated, scenario), "logits of two equal runs");
                assertArrayEquals(whole.parameters(), repeated.parameters(), "parameters of two equal runs");
                // Both are set, so that a trainer which keeps more digits than float32 is not held to them.
                for (Trainer trainer : List.of(whole, resumed)) {
                    trainer.setParameters(repeated.parameters());
                    trainer.setOptimizerState(repeated.optimizerState());
                }
                assertArrayEquals(epoch(whole, scenario), epoch(resumed, scenario), "logits after resuming");
                assertArrayEquals(whole.parameters(), resumed.parameters(), "parameters after resuming");
                if (scenario.optimizer() instanceof Optimizer.Adam) {
                    int batches = (scenario.rows() - 1) / scenario.batchSize() + 1;
                    assertEquals(2L * batches, resumed.optimizerState().steps(), "Adam's step count");
                }
            }
        });
    }

    @TestFactory
    public Stream<DynamicTest> givesTheSameBitsHoweverBatchesAreGroupedIntoCalls() {
        return each(oneForEachOptimizer(), scenario -> {
            int size = scenario.batchSize();
            int outputs = scenario.model().outputs();
            int[] rows = IntStream.range(0, 10 * size + 1)
                    .map(i -> i * 7 % scenario.rows())
                    .toArray();
            float[] logits = new float[rows.length * outputs];
            try (Trainer together = open(scenario);
                    Trainer apart = open(scenario)) {
                together.train(rows, size, scenario.learningRate(), logits);
                for (int from = 0; from < rows.length; from += size) {
                    int to = Math.min(from + size, rows.length);
                    float[] batchLogits = new float[(to - from) * outputs];
                    apart.train(Arrays.copyOfRange(rows, from, to), size, scenario.learningRate(), batchLogits);
                    assertArrayEquals(
                            batchLogits,
                            Arrays.copyOfRange(logits, from * outputs, to * outputs),
                            "logits from row " + from);
                }
                assertArrayEquals(apart.parameters(), together.parameters(), "parameters");
            }
        });
    }

    @TestFactory
    public Stream<DynamicTest> leavesArraysToTheCaller() {
        return each(oneForEachOptimizer(), scenario -> {
            ModelSetup setup = scenario.setup();
            try (Trainer trainer = ModelImplementation.of(implementation()).open(setup)) {
                float[] parameters = trainer.parameters();
                OptimizerState state = trainer.optimizerState();
                epoch(trainer, scenario);
                trainer.setParameters(parameters);
                trainer.setOptimizerState(state);
                epoch(trainer, scenario);
                ModelSetup fresh = scenario.setup();
                assertArrayEquals(fresh.parameters(), setup.parameters(), "the setup's parameters");
                assertArrayEquals(fresh.data().features(), setup.data().features(), "the features");
                assertArrayEquals(fresh.data().labels(), setup.data().labels(), "the labels");
                assertArrayEquals(fresh.parameters(), parameters, "parameters that were read and set again");
                for (float[] moment : List.of(state.firstMoment(), state.secondMoment())) {
                    assertArrayEquals(new float[moment.length], moment, "moments that were read and set again");
                }
            }
        });
    }

    /** The check has shown that small calls are right; evaluation makes long ones, in which rows may repeat. */
    @TestFactory
    public Stream<DynamicTest> predictsManyRowsAsItPredictsFew() {
        return each(oneForEachOptimizer().limit(1), scenario -> {
            int outputs = scenario.model().outputs();
            int[] few = IntStream.range(0, scenario.rows()).toArray();
            int[] many = IntStream.range(0, 4099).map(i -> i * 7 % few.length).toArray();
            float[] fewLogits = new float[few.length * outputs];
            float[] manyLogits = new float[many.length * outputs];
            try (Trainer trainer = open(scenario)) {
                trainer.predict(few, fewLogits);
                trainer.predict(many, manyLogits);
            }
            for (int r = 0; r < many.length; r++) {
                assertArrayEquals(
                        Arrays.copyOfRange(fewLogits, many[r] * outputs, (many[r] + 1) * outputs),
                        Arrays.copyOfRange(manyLogits, r * outputs, (r + 1) * outputs),
                        1e-4f,
                        "logits at position " + r);
            }
        });
    }

    private void assertAgrees(Scenario scenario) {
        CheckResult result = scenario.check(implementation(), Depth.FULL);
        Mismatch mismatch = result.mismatch();
        String detail = mismatch == null ? "" : "\n  " + mismatch.worst() + "\n  " + mismatch.likelyCause();
        assertTrue(result.passed(), result.summary() + detail + "\n  in " + scenario);
    }

    private static Stream<Scenario> ordinary() {
        return OPTIMIZERS.stream()
                .flatMap(optimizer -> Stream.concat(
                                Arrays.stream(Activation.values()).map(activation -> network(activation, 11, 19, 3)),
                                Stream.of(perceptron()))
                        .map(network -> Scenario.of(network, optimizer, 5)));
    }

    private Stream<Scenario> oneForEachOptimizer() {
        return OPTIMIZERS.stream()
                .flatMap(optimizer -> supported(ordinary())
                        .filter(scenario -> scenario.optimizer().equals(optimizer))
                        .limit(1));
    }

    private Stream<Scenario> supported(Stream<Scenario> scenarios) {
        ModelImplementation implementation = ModelImplementation.of(implementation());
        return scenarios.filter(scenario -> implementation
                .unsupported(scenario.model(), scenario.optimizer())
                .isEmpty());
    }

    private static Stream<DynamicTest> each(Stream<Scenario> scenarios, Consumer<Scenario> test) {
        return scenarios.map(
                scenario -> dynamicTest(scenario.model() + ", " + scenario.optimizer(), () -> test.accept(scenario)));
    }

    private Trainer open(Scenario scenario) {
        return ModelImplementation.of(implementation()).open(scenario.setup());
    }

    private static float[] epoch(Trainer trainer, Scenario scenario) {
        float[] logits = new float[scenario.rows() * scenario.model().outputs()];
        trainer.train(scenario.plan().order().apply(0), scenario.batchSize(), scenario.learningRate(), logits);
        return logits;
    }

    private static Network network(Activation activation, Integer... widths) {
        return new Network(List.of(widths), activation, Loss.CROSS_ENTROPY);
    }

    private static Network perceptron() {
        return new Network(List.of(5, 1), Activation.RELU, Loss.PERCEPTRON);
    }
}
