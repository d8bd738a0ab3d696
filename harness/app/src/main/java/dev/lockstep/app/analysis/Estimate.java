package dev.lockstep.app.analysis;

import org.apache.commons.statistics.distribution.TDistribution;

/** A value with its two-sided Student's t confidence interval, which is unbounded when the samples are too few. */
public record Estimate(double value, double low, double high) {
    /** For a paired comparison, give the differences. */
    public static Estimate ofMean(Sample sample, double confidence) {
        return around(sample.mean(), MeanVariance.ofMean(sample), confidence);
    }

    /** Welch's interval for the mean of {@code first} less the mean of {@code second}. */
    public static Estimate ofDifference(Sample first, Sample second, double confidence) {
        return around(
                first.mean() - second.mean(), MeanVariance.ofMean(first).plus(MeanVariance.ofMean(second)), confidence);
    }

    private static Estimate around(double value, MeanVariance error, double confidence) {
        double standardError = error.standardError();
        if (Double.isNaN(standardError)) {
            return new Estimate(value, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        double margin = standardError == 0
                ? 0
                : standardError
                        * TDistribution.of(error.degreesOfFreedom()).inverseSurvivalProbability((1 - confidence) / 2);
        return new Estimate(value, value - margin, value + margin);
    }

    public boolean excludes(double other) {
        return other < low || other > high;
    }

    public boolean isBounded() {
        return Double.isFinite(low) && Double.isFinite(high);
    }
}
