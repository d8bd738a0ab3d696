package dev.lockstep.app.sweep.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SamplersTest {
    /** Of two equal samplers with 20 seeds each, one rises above this share once in twenty times. */
    private static final double BETTER = 0.655;

    @ParameterizedTest
    @EnumSource(TestFunction.class)
    void tpeBeatsRandomSearch(TestFunction function) {
        double[] tpe = function.bestValues((axes, seed) -> new TpeSampler(axes, seed, TestFunction.GENERATION));
        assertThat(TestFunction.winShare(tpe, function.bestValues(RandomSampler::new)))
                .isGreaterThan(BETTER);
    }

    @Property(tries = 30, seed = "1")
    void everySamplerVisitsAFiniteSpaceExactlyOnce(
            @ForAll @IntRange(min = 1, max = 6) int numbers,
            @ForAll @IntRange(min = 1, max = 4) int names,
            @ForAll long seed) {
        List<Axis> axes = List.of(new Axis(numbers, true), new Axis(names, false));
        for (Sampler sampler :
                List.of(new GridSampler(axes), new RandomSampler(axes, seed), new TpeSampler(axes, seed, 1))) {
            List<double[]> tried = new ArrayList<>();
            List<Integer> cells = new ArrayList<>();
            while (true) {
                double[] point = sampler.propose(tried, List.of(), next -> !cells.contains(cellOf(axes, next)));
                if (point == null) {
                    break;
                }
                tried.add(point);
                cells.add(cellOf(axes, point));
            }
            assertThat(cells)
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, numbers * names).boxed().toList());
        }
    }

    private static int cellOf(List<Axis> axes, double[] point) {
        return axes.get(0).cell(point[0]) * axes.get(1).cells() + axes.get(1).cell(point[1]);
    }

    @Test
    void parzenIntegratesToOneAndDrawsFromItsOwnDensity() {
        Parzen parzen = new Parzen(
                List.of(Axis.RANGE, new Axis(3, false)),
                List.of(new double[] {0.02, 0.1}, new double[] {0.4, 0.5}, new double[] {0.45, 0.1}),
                rank -> 3 - rank);
        UniformRandomProvider random = new SplittableRandom(1)::nextLong;
        int draws = 100_000;
        double whole = 0;
        double corner = 0;
        double drawnInCorner = 0;
        for (int i = 0; i < draws; i++) {
            double[] point = random.doubles(2).toArray();
            whole += parzen.density(point) / draws;
            corner += inCorner(point) ? parzen.density(point) / draws : 0;
            drawnInCorner += inCorner(parzen.sample(random)) ? 1.0 / draws : 0;
        }
        assertThat(whole).isCloseTo(1, within(0.01));
        assertThat(drawnInCorner).isCloseTo(corner, within(0.01));
    }

    private static boolean inCorner(double[] point) {
        return point[0] < 0.3 && point[1] < 1.0 / 3;
    }

    @Test
    void halvingCutsAsLateAsItCan() {
        assertThat(Halving.of(5, 12).rungs()).containsExactly(1, 2, 5);
        assertThat(Halving.of(100, 12).rungs()).containsExactly(11, 33, 100);
        assertThat(Halving.of(2, 100).rungs()).containsExactly(1, 2);
        assertThat(Halving.of(10, 2).rungs()).containsExactly(10);
        assertThat(Halving.of(9, 27).epochsFor(27)).isEqualTo(27 + 9 * 2 + 3 * 6);
    }
}
