package dev.lockstep.training.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacesTest {
    @ParameterizedTest
    @CsvSource({"0, 1, 1", "80, 1.25, 1.25", "50, 1.5, 1", "16, 3, 1", "1, 241, 2"})
    void slowSlicesCountWhenTheyAreNearlyAllOrDoubleTheTime(int slowSlices, double theirSeconds, double counted) {
        Paces paces = new Paces(IntStream.range(0, 80)
                .mapToDouble(slice -> slice < slowSlices ? 1 / theirSeconds : 1)
                .toArray());
        assertThat(1 / paces.undisturbed()).isCloseTo(counted, within(1e-9));
    }
}
