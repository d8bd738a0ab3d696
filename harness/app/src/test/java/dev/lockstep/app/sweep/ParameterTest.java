package dev.lockstep.app.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.spec.SweepSpec.Range;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ParameterTest {
    @Property(tries = 400, seed = "1")
    void aDrawStaysInItsRangeAndKeepsItsPlaceHoweverNarrowTheRange(
            @ForAll @IntRange(min = -9, max = 3) int decade,
            @ForAll @IntRange(min = -5, max = 5) int spanDecade,
            @ForAll boolean log,
            @ForAll @IntRange(max = 4) int fifth) {
        double min = 1.234567 * Math.pow(10, decade);
        double max = min * (1 + Math.pow(10, spanDecade));
        Parameter range = Parameter.of("lr", new Range(min, max, log, false));
        assertThat(range.valueAt(0).doubleValue()).isBetween(min, max);
        assertThat(range.valueAt(1).doubleValue()).isBetween(min, max);
        assertThat(range.level(range.valueAt((fifth + 0.5) / 5))).isEqualTo(fifth);
        assertThat(range.levels()).doesNotHaveDuplicates();
    }

    @Test
    void wholeNumbersGetEqualSharesAndHiddenGetsOneLayer() {
        Parameter hidden = Parameter.of("hidden", new Range(1, 3, false, true));
        assertThat(IntStream.range(0, 6)
                        .mapToObj(sixth -> hidden.valueAt((sixth + 0.5) / 6).toString()))
                .containsExactly("[1]", "[1]", "[2]", "[2]", "[3]", "[3]");
    }

    @Test
    void anEndWithNothingBeyondItIsNoEdge() {
        assertThat(edges("momentum", "[0.9, 0.0, 0.5]")).containsExactly("", "", "upper");
        assertThat(edges("batch_size", "[1, 8]")).containsExactly("", "upper");
        assertThat(edges("hidden", "[[8, 8], [], [8]]")).containsExactly("", "", "upper");
        assertThat(edges("lr", "[0.1, 1.0]")).containsExactly("lower", "upper");
        assertThat(edges("lr", "[0.1]")).containsExactly("");
        assertThat(edges("activation", "[\"relu\", \"tanh\"]")).containsExactly("", "");
    }

    private static String[] edges(String name, String json) {
        Parameter parameter = SampleSweep.choices(name, json);
        return parameter.choices().stream()
                .map(parameter::edge)
                .map((Optional<String> end) -> end.orElse(""))
                .toArray(String[]::new);
    }

    @Test
    void labelsAreAsTyped() {
        assertThat(SampleSweep.choices("lr", "[1e-7, 0.001, 0.25, 10.0, 1e30]").levels())
                .containsExactly("1e-7", "0.001", "0.25", "10", "1e30");
        assertThat(SampleSweep.choices("hidden", "[[], [128, 64]]").levels()).containsExactly("[]", "128,64");
    }
}
