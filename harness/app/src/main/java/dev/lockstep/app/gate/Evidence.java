package dev.lockstep.app.gate;

import dev.lockstep.app.analysis.MeanVariance;
import dev.lockstep.app.analysis.Sample;

/**
 * An estimate of how much worse something has become; negative is better.
 *
 * @param alarmError the standard error by which harm is claimed, which a coarse measure keeps above {@code error}
 */
record Evidence(double harm, double error, double alarmError, double degreesOfFreedom, int samples) {

    /**
     * From differences paired by seed.
     *
     * @param step the least difference that the measure can show; a few seeds can share one by chance, with no spread
     */
    static Evidence paired(double[] harms, double step) {
        int count = harms.length;
        double error = Math.sqrt(variance(harms) / count);
        return new Evidence(mean(harms), error, Math.max(error, step / 2 / Math.sqrt(count)), count - 1, count);
    }

    /**
     * The difference of the means, with the error that it would have if the new values came from the old distribution. New
     * values that are scattered as well as worse cannot hide in their own spread here.
     */
    static Evidence againstSpreadOf(double[] before, double[] now, double step) {
        double error =
                Math.max(Math.sqrt(variance(before)), step / 2) * Math.sqrt(1.0 / before.length + 1.0 / now.length);
        return new Evidence(mean(now) - mean(before), error, error, before.length - 1, now.length);
    }

    /** Welch's comparison. A few new samples that happen to agree are not taken to be steadier than the old ones. */
    static Evidence unpaired(double[] before, double[] now) {
        MeanVariance error = MeanVariance.ofMean(variance(before), before.length)
                .plus(MeanVariance.ofMean(Math.max(variance(now), variance(before)), now.length));
        return new Evidence(
                mean(now) - mean(before),
                error.standardError(),
                error.standardError(),
                error.degreesOfFreedom(),
                now.length);
    }

    /** Where one of so many degrees of freedom went into fitting the same samples, which hides part of their spread. */
    Evidence afterFitting(int available) {
        double kept = (available - 1.0) / available;
        return new Evidence(
                harm, error / Math.sqrt(kept), alarmError / Math.sqrt(kept), degreesOfFreedom * kept, samples);
    }

    /** With a further, independent source of error; the degrees of freedom combine as in Welch's comparison. */
    Evidence widenedBy(double variance, double itsDegreesOfFreedom) {
        if (variance == 0) {
            return this;
        }
        MeanVariance total =
                new MeanVariance(error * error, degreesOfFreedom).plus(new MeanVariance(variance, itsDegreesOfFreedom));
        return new Evidence(
                harm,
                total.standardError(),
                Math.sqrt(alarmError * alarmError + variance),
                total.degreesOfFreedom(),
                samples);
    }

    static double mean(double[] values) {
        return Sample.of(values).mean();
    }

    static double variance(double[] values) {
        return Math.pow(Sample.of(values).deviation(), 2);
    }
}
