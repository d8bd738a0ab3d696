package dev.lockstep.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.ReferenceLoss;
import dev.lockstep.reference.float64.ReferenceModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FiniteDifferencesTest {
    private static final double STEP = 1e-6;

    @Property(tries = 150, seed = "1")
    void gradientIsTheSlopeOfTheLoss(
            @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 1, max = 6) Integer> lowerWidths,
            @ForAll Activation activation,
            @ForAll Loss loss,
            @ForAll @IntRange(min = 1, max = 5) int rowCount,
            @ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> widths = new ArrayList<>(lowerWidths);
        widths.add(loss == Loss.PERCEPTRON ? 1 : 2 + random.nextInt(4));
        Model model = Model.of(new Network(widths, activation, loss));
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

    private static double lossAt(Model model, double[] parameters, int p, double shift, Dataset data) {
        double[] shifted = parameters.clone();
        shifted[p] += shift;
        int[] rows = TrainingPlan.firstRows(data.rows());
        return ReferenceLoss.mean(
                model, new ReferenceModel(model, shifted, data).logits(rows).value(), data, rows);
    }
}
