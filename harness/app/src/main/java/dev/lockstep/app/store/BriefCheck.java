package dev.lockstep.app.store;

/** What the short cross-check beside a run found. */
public record BriefCheck(Verdict verdict, String summary) {
    public enum Verdict {
        PASSED,
        FAILED,
        NOT_CHECKED
    }

    public boolean failed() {
        return verdict == Verdict.FAILED;
    }
}
