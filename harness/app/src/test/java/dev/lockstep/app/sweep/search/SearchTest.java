package dev.lockstep.app.sweep.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;

class SearchTest {
    /** Records what the search asks for. */
    private static final class Log implements Search.Field {
        final List<String> asked = new ArrayList<>();
        final List<Integer> pruned = new ArrayList<>();
        final ToDoubleBiFunction<Integer, Integer> costs;

        Log(ToDoubleBiFunction<Integer, Integer> costs) {
            this.costs = costs;
        }

        @Override
        public boolean isNew(double[] point) {
            return true;
        }

        @Override
        public void add(double[] point) {}

        @Override
        public boolean train(List<Integer> configurations, int epochs) {
            return asked.add(configurations + " to " + epochs);
        }

        @Override
        public double cost(int configuration, int epochs) {
            return costs.applyAsDouble(configuration, epochs);
        }

        @Override
        public void prune(int configuration) {
            pruned.add(configuration);
        }
    }

    private static Log halveNine(ToDoubleBiFunction<Integer, Integer> costs) {
        Log log = new Log(costs);
        assertThat(new Search(new GridSampler(List.of(new Axis(9, true))), Halving.of(9, 9), log).run(9))
                .isTrue();
        return log;
    }

    @Test
    void theBestThirdGoesOnAtEachRung() {
        Log log = halveNine((configuration, epochs) -> epochs == 1 ? Math.abs(configuration - 4) : -configuration);
        assertThat(log.asked).containsExactly("[0, 1, 2, 3, 4, 5, 6, 7, 8] to 1", "[3, 4, 5] to 3", "[5] to 9");
        assertThat(log.pruned).containsExactly(0, 1, 2, 6, 7, 8, 3, 4);
    }

    @Test
    void aDivergedConfigurationNeverFillsAPlace() {
        Log log = halveNine((configuration, epochs) -> configuration == 7 ? 1 : Double.POSITIVE_INFINITY);
        assertThat(log.asked).endsWith("[7] to 3", "[7] to 9");
    }

    @Test
    void aLaterGenerationMustBeatTheEarlierOnesAtTheSameRung() {
        Log log = new Log((configuration, epochs) -> configuration == 15 ? -1 : configuration);
        new Search(new TpeSampler(List.of(Axis.RANGE), 0, 2), Halving.of(3, 3), log).run(16);
        assertThat(log.asked.subList(1, log.asked.size()))
                .containsExactly("[0, 1, 2] to 3", "[10, 11] to 1", "[12, 13] to 1", "[14, 15] to 1", "[15] to 3");
    }
}
