package dev.lockstep.app.analysis;

/** The squared standard error of an estimate, with the degrees of freedom that it was measured with. */
public record MeanVariance(double variance, double degreesOfFreedom) {

    /** For the mean of {@code count} values with the given sample variance. */
    public static MeanVariance ofMean(double sampleVariance, int count) {
        return new MeanVariance(sampleVariance / count, count - 1);
    }

    static MeanVariance ofMean(Sample sample) {
        return ofMean(Math.pow(sample.deviation(), 2), sample.size());
    }

    /** For the sum or difference of two independent estimates, by the Welch-Satterthwaite equation of Welch's test. */
    public MeanVariance plus(MeanVariance other) {
        double total = variance + other.variance;
        if (total == 0) {
            return other;
        }
        return new MeanVariance(
                total,
                total
                        * total
                        / (variance * variance / degreesOfFreedom
                                + other.variance * other.variance / other.degreesOfFreedom));
    }

    public double standardError() {
        return Math.sqrt(variance);
    }
}
