package dev.lockstep.app.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Init;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.Schedule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepOptionsTest {
    @ParameterizedTest
    @CsvSource({"90s,90", "90,90", "10m,600", "10 Min,600", "1.5h,5400", "1h30m,5400", "2 hours 5 seconds,7205"})
    void readsABudgetAsPeopleWriteIt(String text, long seconds) {
        assertThat(SweepOptions.parseBudget(text)).hasSeconds(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-5s", "10ms", "1h30", "soon", "1,5h", "1e9"})
    void refusesABudgetThatItWouldHaveToGuessAt(String text) {
        assertThatThrownBy(() -> SweepOptions.parseBudget(text)).isInstanceOf(BadInput.class);
    }

    @Test
    void jobsFillTheCoresUnlessMemoryRunsOutFirst() {
        Model model = Model.of(new Network(List.of(784, 256, 10), Activation.RELU, Loss.CROSS_ENTROPY));
        Recipe recipe = new Recipe(
                model, Optimizer.Sgd.PLAIN, new Init.He(), 0.1, Schedule.CONSTANT, 256, 5, true, Metric.LOSS, 0);
        DataShape images = new DataShape(784, 10, 54_000, 6_000, 10_000, 28);
        assertThat(LocalJobs.fitting(16, 64_000_000_000L, images, recipe)).isEqualTo(16);
        assertThat(LocalJobs.fitting(16, 4_000_000_000L, images, recipe)).isEqualTo(3);
        assertThat(LocalJobs.fitting(0, 500_000_000L, images, recipe)).isEqualTo(1);
    }
}
