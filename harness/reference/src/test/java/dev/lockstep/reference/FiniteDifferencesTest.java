package dev.lockstep.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.model.Layer;
import dev.lockstep.api.model.Model;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.ReferenceLoss;
import dev.lockstep.reference.float64.ReferenceModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class FiniteDifferencesTest {
    private static final double STEP = 1e-6;
    private static final List<Layer> ACTIVATIONS = List.of(new Layer.Relu(), new Layer.Sigmoid(), new Layer.Tanh());

    @Property(tries = 150, seed = "1")
    void gradientIsTheSlopeOfTheLoss(
            @ForAll @IntRange(min = 1, max = 6) int inputs,
            @ForAll @IntRange(max = 6) int lowerLayers,
            @ForAll Loss loss,
            @ForAll @IntRange(min = 1, max = 5) int rowCount,
            @ForAll long seed) {
        Random random = new Random(seed);
        List<Layer> layers = new ArrayList<>();
        for (int l = 0; l < lowerLayers; l++) {
            layers.add(
                    random.nextBoolean()
                            ? new Layer.Dense(1 + random.nextInt(6))
                            : ACTIVATIONS.get(random.nextInt(ACTIVATIONS.size())));
        }
        layers.add(new Layer.Dense(loss == Loss.PERCEPTRON ? 1 : 2 + random.nextInt(4)));
        Model model = new Model(List.of(inputs), layers, loss);
        Dataset data = new Dataset(
                model.inputs(),
                Bounded.narrow(
                        random.doubles((long) rowCount * model.inputs(), -2, 2).toArray()),
                random.ints(rowCount, 0, Math.max(2, model.outputs())).toArray());
        double[] parameters = random.doubles(model.parameterCount(), -1, 1).toArray();
        int[] rows = TrainingPlan.firstRows(rowCount);

        double[] gradient = new ReferenceModel(model, parameters, data)
                .pass(rows)
                .gradient()
                .value();

        for (int p = 0; p < parameters.length; p++) {
            double rise = lossAt(model, parameters, p, STEP, data) - lossAt(model, parameters, p, -STEP, data);
            assertThat(gradient[p]).as("parameter %d", p).isCloseTo(rise / (2 * STEP), within(1e-8));
        }
    }

    @Example
    void aBatchThatGoesThroughInSlicesHasTheMeanGradientOfItsRows() {
        Model model = new Model(
                List.of(3), List.of(new Layer.Dense(500), new Layer.Tanh(), new Layer.Dense(2)), Loss.CROSS_ENTROPY);
        Random random = new Random(1);
        int rows = 301;
        Dataset data = new Dataset(
                3,
                Bounded.narrow(random.doubles(3L * rows, -2, 2).toArray()),
                random.ints(rows, 0, 2).toArray());
        ReferenceModel reference = new ReferenceModel(
                model, random.doubles(model.parameterCount(), -1, 1).toArray(), data);

        ReferenceModel.Pass batch = reference.pass(TrainingPlan.firstRows(rows));

        double[] mean = new double[model.parameterCount()];
        for (int row = 0; row < rows; row++) {
            ReferenceModel.Pass alone = reference.pass(new int[] {row});
            Arrays.setAll(mean, p -> mean[p] + alone.gradient().value()[p] / rows);
            assertThat(Arrays.copyOfRange(batch.logits().value(), 2 * row, 2 * row + 2))
                    .isEqualTo(alone.logits().value());
        }
        assertThat(batch.gradient().value()).containsExactly(mean, within(1e-12));
    }

    private static double lossAt(Model model, double[] parameters, int p, double shift, Dataset data) {
        double[] shifted = parameters.clone();
        shifted[p] += shift;
        int[] rows = TrainingPlan.firstRows(data.rows());
        return ReferenceLoss.mean(
                model, new ReferenceModel(model, shifted, data).logits(rows).value(), data, rows);
    }
}
