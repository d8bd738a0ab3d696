package dev.lockstep.training;

import java.io.Serializable;

/**
 * Means over the rows of one split.
 *
 * @param balancedAccuracy the mean recall of the classes that occur in the split
 */
public record Score(double loss, double accuracy, double balancedAccuracy) implements Serializable {}
