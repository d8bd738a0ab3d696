package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.speed.Calibration;
import dev.lockstep.training.speed.SpeedSample;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Times the processes of a baseline. Every later gate inherits their error, so it is made a small part of the threshold. */
final class SpeedRecording {
    private static final int LEAST_PROCESSES = 8;
    private static final int MOST_PROCESSES = 16;
    private static final double ERROR_IN_THRESHOLDS = 0.1;
    private static final MathContext DIGITS = new MathContext(4);

    private SpeedRecording() {}

    static Speed time(BuildUnderTest subject, double threshold) {
        List<SpeedSample> samples = new ArrayList<>();
        long sliceRows = 0;
        for (int tries = 0; tries < MOST_PROCESSES && !areEnough(samples, threshold); tries++) {
            SpeedSample sample = subject.time(sliceRows);
            sliceRows = sample.sliceRows();
            if (!sample.crowded()) {
                samples.add(sample);
            }
        }
        if (samples.size() < LEAST_PROCESSES) {
            throw new BadInput("Cannot time " + subject.name() + ": " + SpeedComparison.CROWDED + ".");
        }
        return new Speed(
                Objects.requireNonNull(subject.provenance().get(BuildUnderTest.CPU)),
                Runtime.version().feature(),
                Calibration.VERSION,
                sliceRows,
                rounded(SpeedComparison.typical(samples, SpeedSample::rowsPerSecond)),
                rounded(SpeedComparison.typical(samples, SpeedSample::unitsPerSecond)),
                samples.stream().map(sample -> rounded(sample.cost())).toList(),
                samples.stream().map(sample -> rounded(sample.loadCost())).toList());
    }

    private static boolean areEnough(List<SpeedSample> samples, double threshold) {
        return samples.size() >= LEAST_PROCESSES
                && Math.sqrt(Evidence.variance(SpeedComparison.logs(samples, SpeedSample::cost)) / samples.size())
                        <= ERROR_IN_THRESHOLDS * Math.log1p(threshold);
    }

    private static double rounded(double value) {
        return new BigDecimal(value, DIGITS).doubleValue();
    }
}
