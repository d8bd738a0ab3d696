package dev.lockstep.app.analysis;

import org.apache.commons.statistics.distribution.TDistribution;

/** A value with its two-sided Student's t confidence interval, which is unbounded when the samples are too few. */
public record Estimate(double value, double low, double high) {
    /** For a paired comparison, give the differences. */
    public static Estimate ofMean(Sample sample, double confidence) {
        return around(sample.mean(), sample.standardError(), sample.size() - 1, confidence);
    }

    /** Welch's interval for the mean of {@code first} less the mean of {@code second}. */
    public static Estimate ofDifference(Sample first, Sample second, double confidence) {
        double a = first.standardError() * first.standardError();
        double b = second.standardError() * second.standardError();
        double freedom = (a + b) * (a + b) / (a * a / (first.size() - 1) + b * b / (second.size() - 1));
        return around(first.mean() - second.mean(), Math.sqrt(a + b), freedom, confidence);
    }

    private static Estimate around(double value, double standardError, double freedom, double confidence) {
        if (Double.isNaN(standardError)) {
            return new Estimate(value, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        double margin = standardError == 0
                ? 0
                : standardError * TDistribution.of(freedom).inverseSurvivalProbability((1 - confidence) / 2);
        return new Estimate(value, value - margin, value + margin);
    }

    public boolean excludes(double other) {
        return other < low || other > high;
    }

    public boolean isBounded() {
        return Double.isFinite(low) && Double.isFinite(high);
    }
}
