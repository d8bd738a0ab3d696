package dev.lockstep.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DrawsTest {
    private static Recipe recipe(Init init) {
        Model model = Model.of(new Network(List.of(200, 600), Activation.RELU, Loss.CROSS_ENTROPY));
        return new Recipe(model, Optimizer.Sgd.PLAIN, init, 0.1, Schedule.CONSTANT, 8, 1, true, Metric.LOSS, 0);
    }

    private static double weightVariance(Init init) {
        float[] parameters = Draws.initialParameters(recipe(init), 3);
        assertThat(Arrays.copyOfRange(parameters, 120_000, parameters.length)).containsOnly(0);
        return IntStream.range(0, 120_000)
                .mapToDouble(i -> parameters[i] * parameters[i])
                .average()
                .orElseThrow();
    }

    @Test
    void weightsHaveTheirSchemesVarianceAndBiasesAreZero() {
        assertThat(weightVariance(new Init.He())).isCloseTo(2.0 / 200, withinPercentage(2));
        assertThat(weightVariance(new Init.Xavier())).isCloseTo(2.0 / 800, withinPercentage(2));
        assertThat(weightVariance(new Init.Normal(0.01))).isCloseTo(1e-4, withinPercentage(2));
    }

    @Property(tries = 20, seed = "1")
    void eachSeedAndEpochHasItsOwnPermutation(@ForAll long seed) {
        Recipe recipe = recipe(new Init.He());
        int[] order = Draws.order(recipe, seed, 50, 1);

        assertThat(order)
                .containsExactlyInAnyOrder(IntStream.range(0, 50).toArray())
                .isNotEqualTo(Draws.order(recipe, seed, 50, 0))
                .isNotEqualTo(Draws.order(recipe, seed + 1, 50, 0))
                .isNotEqualTo(Draws.order(recipe, seed + 1, 50, 1));
    }

    /** Stored runs and baselines pair by seed, so a library upgrade must not change these. */
    @Test
    void drawsAreThoseOfTheFirstRelease() {
        assertThat(Arrays.hashCode(Draws.order(recipe(new Init.He()), 1, 1000, 0)))
                .isEqualTo(-474279921);
        assertThat(Arrays.hashCode(Draws.initialParameters(recipe(new Init.He()), 1)))
                .isEqualTo(-1122341026);
    }
}
