package dev.lockstep.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.ReferenceLoss;
import dev.lockstep.reference.float64.ReferenceModel;
import dev.lockstep.reference.float64.UpdateRule;
import dev.lockstep.reference.float64.UpdateRule.Moments;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures come from {@code src/test/python/make_fixtures.py}. */
class PyTorchFixturesTest {
    private final Properties fixture = new Properties();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "relu-sgd",
                "tanh-momentum-decay",
                "sigmoid-adam-decay",
                "relu-adamw",
                "adam-tiny-gradients",
                "linear-large-logits",
                "perceptron"
            })
    void takesPyTorchsSteps(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream(name + ".properties")) {
            fixture.load(in);
        }
        Model model = Model.of(new Network(
                IntStream.of(integers("widths")).boxed().toList(),
                Activation.valueOf(fixture.getProperty("activation")),
                Loss.valueOf(fixture.getProperty("loss"))));
        Dataset data = new Dataset(model.inputs(), Bounded.narrow(numbers("features")), integers("labels"));
        int batchSize = integers("batch_size")[0];
        double rate = numbers("lr")[0];
        Moments moments = Moments.of(OptimizerState.initial(optimizer(), model.parameterCount()));
        for (int step = 1; step <= 3; step++) {
            int[] rows = IntStream.range((step - 1) * batchSize, Math.min(step * batchSize, data.rows()))
                    .toArray();
            double[] before = numbers("parameters." + (step - 1));
            ReferenceModel.Pass pass = new ReferenceModel(model, before, data).pass(rows);
            assertMatches("logits." + step, pass.logits().value());
            assertMatches(
                    "loss." + step, ReferenceLoss.mean(model, pass.logits().value(), data, rows));
            assertMatches("gradient." + step, pass.gradient().value());
            UpdateRule rule = new UpdateRule(optimizer(), before, pass.gradient());
            moments = rule.moments(moments);
            double[] change = rule.change(moments, step, rate, rows.length).value();
            assertMatches(
                    "parameters." + step,
                    IntStream.range(0, before.length)
                            .mapToDouble(p -> before[p] + change[p])
                            .toArray());
        }

        ModelSetup setup = new ModelSetup(model, optimizer(), Bounded.narrow(numbers("parameters.0")), data, 1);
        try (Trainer trainer = new ReferenceImplementation().open(setup)) {
            trainer.train(
                    TrainingPlan.firstRows(data.rows()), batchSize, rate, new float[data.rows() * model.outputs()]);
            assertThat(trainer.parameters()).containsExactly(Bounded.narrow(numbers("parameters.3")), within(1e-7f));
        }
    }

    private void assertMatches(String key, double... actual) {
        double[] expected = numbers(key);
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < expected.length; i++) {
            assertThat(actual[i])
                    .as("%s[%d]", key, i)
                    .isCloseTo(expected[i], within(1e-11 * Math.abs(expected[i]) + 1e-18));
        }
    }

    private Optimizer optimizer() {
        double decay = numbers("weight_decay")[0];
        String name = fixture.getProperty("optimizer");
        return name.equals("sgd")
                ? new Optimizer.Sgd(numbers("momentum")[0], decay)
                : new Optimizer.Adam(decay, name.equals("adamw"));
    }

    private double[] numbers(String key) {
        return Arrays.stream(fixture.getProperty(key).split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private int[] integers(String key) {
        return Arrays.stream(numbers(key)).mapToInt(value -> (int) value).toArray();
    }
}
