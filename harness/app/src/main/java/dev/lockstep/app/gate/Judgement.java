package dev.lockstep.app.gate;

import org.jspecify.annotations.Nullable;

/**
 * One question's answer for one implementation.
 *
 * @param gating whether the answer counts towards the verdict
 * @param baseline the figure before: accuracy as a share, epochs to the target, or rows a second
 * @param current that figure moved by the change, so that neither the seeds tried nor the machine's mood shows in it
 * @param detail how it was decided, or what would settle it
 */
public record Judgement(
        String implementation,
        Question question,
        Answer answer,
        boolean gating,
        @Nullable Double baseline,
        @Nullable Double current,
        @Nullable Change change,
        String detail) {

    /**
     * For accuracy a difference of shares; for convergence and speed the relative change in epochs and in time.
     *
     * @param threshold the least change that fails, with the sign of a harmful one
     * @param samples seeds, or for speed processes
     */
    public record Change(double estimate, double low, double high, double threshold, int samples) {}

    static Judgement without(String implementation, Question question, Answer answer, String detail) {
        return new Judgement(implementation, question, answer, true, null, null, null, detail);
    }

    Judgement answered(Answer other, String otherDetail) {
        return new Judgement(implementation, question, other, gating, baseline, current, change, otherDetail);
    }

    Judgement reportedOnly() {
        return new Judgement(implementation, question, answer, false, baseline, current, change, detail);
    }
}
