package dev.lockstep.app.gate;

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
        double old = variance(before) / before.length;
        double fresh = Math.max(variance(now), variance(before)) / now.length;
        double error = Math.sqrt(old + fresh);
        double degreesOfFreedom = error == 0
                ? now.length - 1
                : Math.pow(error, 4) / (old * old / (before.length - 1) + fresh * fresh / (now.length - 1));
        return new Evidence(mean(now) - mean(before), error, error, degreesOfFreedom, now.length);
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
        double total = error * error + variance;
        double combined =
                total * total / (Math.pow(error, 4) / degreesOfFreedom + variance * variance / itsDegreesOfFreedom);
        return new Evidence(harm, Math.sqrt(total), Math.sqrt(alarmError * alarmError + variance), combined, samples);
    }

    static double mean(double[] values) {
        return Sample.of(values).mean();
    }

    static double variance(double[] values) {
        return Math.pow(Sample.of(values).deviation(), 2);
    }
}
