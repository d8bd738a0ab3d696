package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Judgement.Change;
import dev.lockstep.app.gate.StoppingRule.Decision;
import java.util.function.BooleanSupplier;

/**
 * What the comparisons of one gate share.
 *
 * @param comparisons how many of them could fail by chance
 * @param outOfTime ends sampling after the first look
 */
record SamplingBudget(int comparisons, BooleanSupplier outOfTime) {
    private static final int MOST_WORTH_ASKING_FOR = 500;

    StoppingRule rule(double margin, int firstLook, int lastLook) {
        return new StoppingRule(margin, comparisons, firstLook, lastLook);
    }

    /** A decision on logarithms, as relative changes. */
    static Change relative(Decision decision, double threshold) {
        return new Change(
                Math.expm1(decision.evidence().harm()),
                Math.expm1(decision.least()),
                Math.expm1(decision.most()),
                threshold,
                decision.evidence().samples());
    }

    /** @param remedy how to get that many, where time was not what ran out */
    String whatWouldSettle(StoppingRule rule, Decision decision, String unit, String remedy) {
        double needed = rule.samplesToSettle(decision.evidence());
        if (!(needed <= MOST_WORTH_ASKING_FOR)) {
            return "the change is too near the threshold for its noise: move the threshold, or accept the change by"
                    + " recording a new baseline";
        }
        return "about " + (int) needed + " " + unit + " would settle it: "
                + (outOfTime.getAsBoolean() ? "raise --budget" : remedy);
    }
}
