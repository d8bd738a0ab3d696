package dev.lockstep.training;

/** What a metric's values are measured in, which decides how they are written and which values a filter accepts. */
public enum MetricUnit {
    /** A fraction from 0 to 1, which is shown as a percentage. */
    SHARE,
    /** Any number, which is shown as it is. */
    NUMBER
}
