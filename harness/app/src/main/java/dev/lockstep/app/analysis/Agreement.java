package dev.lockstep.app.analysis;

import java.util.List;
import java.util.Optional;

/** What the brief check before an experiment's training found. It is stored as the experiment's attachment. */
public record Agreement(List<Verdict> verdicts) {
    public static final String ATTACHMENT = "agreement";
    public static final Agreement NONE = new Agreement(List.of());

    public enum Status {
        PASSED,
        FAILED,
        NOT_CHECKED
    }

    /** A {@code detail} is one plain line: where a failure lies, or why nothing was checked. */
    public record Verdict(String implementation, Status status, String detail) {}

    public Optional<Verdict> of(String implementation) {
        return verdicts.stream()
                .filter(verdict -> verdict.implementation().equals(implementation))
                .findFirst();
    }
}
