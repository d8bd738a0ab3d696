package dev.lockstep.training.speed;

import dev.lockstep.training.Recipe;
import java.io.Serializable;

/**
 * One warmed stretch of training, timed against the {@link Calibration}.
 *
 * @param sliceRows rows in each timed slice; 0 has the worker choose
 */
public record SpeedJob(String dataFile, Recipe recipe, long seed, int threads, long sliceRows)
        implements Serializable {}
