package dev.lockstep.training.speed;

import java.io.Serializable;

/**
 * What one process measured.
 *
 * @param cost calibration units that the machine does in the time of one training row; lower is faster
 * @param sliceRows as trained, for a later job to repeat the same work
 * @param crowded several threads were timed while they had to wait for cores, which no calibration cancels
 */
public record SpeedSample(double cost, double rowsPerSecond, double unitsPerSecond, long sliceRows, boolean crowded)
        implements Serializable {}
