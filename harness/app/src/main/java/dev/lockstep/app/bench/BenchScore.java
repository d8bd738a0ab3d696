package dev.lockstep.app.bench;

import dev.lockstep.training.Platform;
import java.util.List;

/**
 * One operation on one implementation.
 *
 * @param nanoseconds the mean time of an operation
 * @param error half of JMH's 99.9% confidence interval; NaN with fewer than three samples
 * @param samples each iteration's mean, fork by fork
 * @param bytesPerOperation allocated on the Java heap, as is {@code bytesPerSecond}
 */
public record BenchScore(
        String implementation,
        Operation operation,
        double nanoseconds,
        double error,
        List<Double> samples,
        double bytesPerOperation,
        double bytesPerSecond,
        Platform platform) {}
