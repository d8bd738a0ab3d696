package dev.lockstep.training.speed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CalibrationTest {
    @Test
    void theWorkloadIsFrozenForItsVersion() {
        Calibration calibration = new Calibration();
        float result = 0;
        for (int unit = 0; unit < 100; unit++) {
            result = calibration.unit();
        }
        assertThat(Calibration.VERSION + ": " + result)
                .as("committed baselines are in this workload's units, so a change needs a new version")
                .isEqualTo("3: 1.7659693");
    }

    @Test
    void theMemoryWalkFollowsItsGenerator() {
        long expected = 0;
        for (int load = 0; load < 2 * 24_000; load++) {
            expected = (expected * 1_664_525 + 1_013_904_223) % 1_048_576;
        }
        MemoryCalibration memory = new MemoryCalibration();
        assertThat(memory.walk() + memory.walk()).isEqualTo(2 * 24_000);
        assertThat(memory.cell()).isEqualTo(expected);
    }
}
