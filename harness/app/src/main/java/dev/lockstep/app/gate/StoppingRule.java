package dev.lockstep.app.gate;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Decides as samples come in, at counts that are fixed beforehand. The error rates are split evenly over those looks, so
 * they hold wherever sampling stops. A false failure may come from any of a gate's comparisons, so its rate is split over
 * them too; a false pass needs the harmed comparison itself to err, so its rate is not.
 */
final class StoppingRule {
    /** The most that a gate fails with nothing changed, and that it passes with a harm as large as the threshold. */
    static final double ERROR_RATE = 0.05;

    private static final double GROWTH = 1.5;
    /** The normal quantile for passing nine in ten harmless changes. */
    private static final double POWER = 1.2816;

    private final double margin;
    private final int comparisons;
    private final List<Integer> looks = new ArrayList<>();

    /** The harm lies between {@code least} and {@code most}. */
    record Decision(Answer answer, Evidence evidence, double least, double most) {}

    StoppingRule(double margin, int comparisons, int firstLook, int lastLook) {
        this.margin = margin;
        this.comparisons = comparisons;
        for (int count = firstLook; count < lastLook; count = (int) Math.ceil(count * GROWTH)) {
            looks.add(count);
        }
        looks.add(lastLook);
    }

    double margin() {
        return margin;
    }

    boolean looksAt(int samples) {
        return looks.contains(samples);
    }

    Decision decide(Evidence evidence) {
        double least = evidence.harm() - failQuantile(evidence.degreesOfFreedom()) * evidence.alarmError();
        double most = evidence.harm() + passQuantile(evidence.degreesOfFreedom()) * evidence.error();
        Answer answer = Answer.INCONCLUSIVE;
        if (most < margin) {
            answer = Answer.PASS;
        } else if (least > 0 && evidence.harm() >= margin) {
            answer = Answer.FAIL;
        }
        return new Decision(answer, evidence, least, most);
    }

    /** Whether the last look, with paired differences of this spread, clears a harmless change nine times in ten. */
    boolean isEnoughFor(double spread) {
        int samples = looks.getLast();
        return (passQuantile(samples - 1) + POWER) * spread / Math.sqrt(samples) <= margin;
    }

    /** Roughly how many samples would decide, if the estimate and the spread stayed as they are. */
    double samplesToSettle(Evidence evidence) {
        double degreesOfFreedom = 2 * evidence.degreesOfFreedom();
        double shrink = evidence.harm() < margin
                ? passQuantile(degreesOfFreedom) * evidence.error() / (margin - evidence.harm())
                : failQuantile(degreesOfFreedom) * evidence.alarmError() / evidence.harm();
        return Math.ceil(evidence.samples() * Math.max(GROWTH, shrink * shrink));
    }

    private double failQuantile(double degreesOfFreedom) {
        return TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(ERROR_RATE / looks.size() / comparisons);
    }

    private double passQuantile(double degreesOfFreedom) {
        return TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(ERROR_RATE / looks.size());
    }
}
