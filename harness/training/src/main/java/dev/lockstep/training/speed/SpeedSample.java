package dev.lockstep.training.speed;

import java.io.Serializable;

/**
 * What one process measured.
 *
 * @param unitsPerSecond the pace of the {@link Calibration}
 * @param loadsPerSecond the pace of the {@link MemoryCalibration}
 * @param sliceRows as trained, for a later job to repeat the same work
 * @param crowded several threads were timed while they had to wait for cores, which no calibration cancels
 */
public record SpeedSample(
        double rowsPerSecond, double unitsPerSecond, double loadsPerSecond, long sliceRows, boolean crowded)
        implements Serializable {

    /** Calibration units that the machine does in the time of one training row; lower is faster. */
    public double cost() {
        return unitsPerSecond / rowsPerSecond;
    }

    /** Calibration units in the time of one load from memory. */
    public double loadCost() {
        return unitsPerSecond / loadsPerSecond;
    }
}
