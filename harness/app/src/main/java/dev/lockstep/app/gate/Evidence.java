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

    static double mean(double[] values) {
        return Sample.of(values).mean();
    }

    static double variance(double[] values) {
        return Math.pow(Sample.of(values).deviation(), 2);
    }
}
