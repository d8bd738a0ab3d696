package dev.lockstep.app.store;

import dev.lockstep.reference.CheckResult;

/** What the short cross-check beside a run found. */
public record BriefCheck(Verdict verdict, String summary) {
    public enum Verdict {
        PASSED,
        FAILED,
        NOT_CHECKED
    }

    public static BriefCheck of(CheckResult result) {
        return new BriefCheck(Verdict.valueOf(result.verdict().name()), result.summary());
    }

    public boolean failed() {
        return verdict == Verdict.FAILED;
    }
}
