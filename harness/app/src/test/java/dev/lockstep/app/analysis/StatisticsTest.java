package dev.lockstep.app.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.document.Figures;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The expected intervals and quantiles are SciPy's and NumPy's. */
class StatisticsTest {
    private final Sample first = Sample.of(0.84, 0.85, 0.83, 0.86);

    @Test
    void aSampleSkipsWhatIsNotFinite() {
        Sample sample = Sample.of(8, Double.NaN, 1, 4, Double.POSITIVE_INFINITY, 2);
        assertThat(sample.mean()).isEqualTo(3.75);
        assertThat(sample.quantile(0.25)).isEqualTo(1.75);
        assertThat(sample.deviation()).isCloseTo(3.0956959368, within(1e-9));
        assertThat(List.of(
                        Sample.of().mean(), Sample.of().median(), Sample.of(1).deviation()))
                .containsOnly(Double.NaN);
    }

    @Test
    void intervalsAreStudentsAndWelchs() {
        Estimate mean = Estimate.ofMean(first, 0.99);
        assertThat(mean.low()).isCloseTo(0.8072970925, within(1e-9));
        Estimate difference = Estimate.ofDifference(first, Sample.of(0.80, 0.83, 0.79), 0.95);
        assertThat(difference.low()).isCloseTo(-0.0039662467, within(1e-9));
        assertThat(difference.high()).isCloseTo(0.0806329134, within(1e-9));
        assertThat(Estimate.ofDifference(first, Sample.of(0.1), 0.95).excludes(0))
                .isFalse();
    }

    @Test
    void aCurveAveragesTheSeedsThatHaveAValue() {
        Curve curve = Curve.of(List.of(new double[] {1, 2, 7}, new double[] {3, Double.NaN}));
        assertThat(curve.mean()).containsExactly(2, 2, 7);
        assertThat(curve.low()).containsExactly(1, 2, 7);
        assertThat(curve.high()).containsExactly(3, 2, 7);
    }

    @Test
    void figuresReadWell() {
        assertThat(List.of(
                        Figures.exact(1e30),
                        Figures.exact(0.0003),
                        Figures.exact(20),
                        Figures.percent(0.84216),
                        Figures.seconds(0.0004),
                        Figures.seconds(0.25),
                        Figures.seconds(1234.6),
                        Figures.count(-1234567.4),
                        Figures.count(2.5, "epoch"),
                        Figures.loss(3.2e-7),
                        Figures.loss(Double.POSITIVE_INFINITY),
                        Figures.list(List.of("a", "b", "c"))))
                .containsExactly(
                        "1e30",
                        "0.0003",
                        "20",
                        "84.22%",
                        "400 µs",
                        "250 ms",
                        "1230 s",
                        "-1,234,567",
                        "2.5 epochs",
                        "3.2e-7",
                        "∞",
                        "a, b and c");
    }

    @Property(seed = "1", tries = 200)
    void significantDigitsParseBackToTheValue(@ForAll double value) {
        assertThat(Double.parseDouble(Figures.significant(value / 7, 3)))
                .isCloseTo(value / 7, within(Math.abs(value / 7) * 0.005));
    }
}
