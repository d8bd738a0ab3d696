package dev.lockstep.app.analysis;

import java.util.Map;

/**
 * How far one configuration is ahead of another over their seeds.
 *
 * @param estimate with its 95% confidence interval
 */
public record Lead(Estimate estimate, Verdict verdict) {
    private static final double CONFIDENCE = 0.95;

    public enum Verdict {
        /** The interval excludes 0. */
        CLEAR,
        /** It is ahead on every seed, but they are too few for the test. That does not make the two alike. */
        UNPROVEN,
        WITHIN_NOISE
    }

    /**
     * Takes each one's figure by seed, higher being better. A seed fixes the batches and much of the luck, so the same
     * seeds get a paired t-test, and different ones Welch's test.
     */
    public static Lead of(Map<Long, Double> leader, Map<Long, Double> other) {
        if (leader.keySet().equals(other.keySet())) {
            Sample differences =
                    Sample.of(leader.entrySet(), one -> one.getValue() - other.getOrDefault(one.getKey(), Double.NaN));
            return judged(Estimate.ofMean(differences, CONFIDENCE), differences.min() > 0);
        }
        Sample first = Sample.of(leader.values(), Double::doubleValue);
        Sample second = Sample.of(other.values(), Double::doubleValue);
        return judged(Estimate.ofDifference(first, second, CONFIDENCE), first.min() > second.max());
    }

    private static Lead judged(Estimate estimate, boolean alwaysAhead) {
        return new Lead(
                estimate, estimate.excludes(0) ? Verdict.CLEAR : alwaysAhead ? Verdict.UNPROVEN : Verdict.WITHIN_NOISE);
    }
}
