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
                .isEqualTo("1: 1.7659693");
    }
}
