package dev.lockstep.app.check;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Store;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckResult.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A cross-check of a spec's implementations, as it is stored.
 *
 * @param format the version of this layout
 * @param id the experiment's
 * @param provenance by implementation
 * @param notes what applies to the check as a whole
 */
public record CheckReport(
        int format,
        String id,
        JsonNode spec,
        String dataHash,
        long seed,
        int threads,
        Map<String, Provenance> provenance,
        List<CheckResult> results,
        List<String> notes) {

    static final int FORMAT = 1;
    static final String ATTACHMENT = "check";

    /** Empty until the first implementation has been checked. */
    public static Optional<CheckReport> stored(Store store, String experimentId) {
        return store.attachment(experimentId, ATTACHMENT, CheckReport.class);
    }

    /** Code that could not be checked has not passed, so it leaves the whole inconclusive. */
    public Experiment.Status status() {
        if (!failures().isEmpty()) {
            return Experiment.Status.FAILED;
        }
        return names(Verdict.NOT_CHECKED).isEmpty() ? Experiment.Status.PASSED : Experiment.Status.INCONCLUSIVE;
    }

    public boolean passed() {
        return status() == Experiment.Status.PASSED;
    }

    /** For a test: throws an {@link AssertionError} that holds all that {@code lockstep check} would print. */
    public void assertPassed() {
        if (!passed()) {
            throw new AssertionError(CheckLayout.text(this));
        }
    }

    public List<CheckResult> failures() {
        return results.stream().filter(CheckResult::failed).toList();
    }

    public List<String> names(Verdict verdict) {
        return results.stream()
                .filter(result -> result.verdict() == verdict)
                .map(CheckResult::implementation)
                .toList();
    }

    /** Such as "mine: step 1, layer 2, bias gradient: 32 times the reference; ejml and dl4j agree with the reference". */
    public String headline() {
        List<String> parts = new ArrayList<>();
        for (CheckResult result : results) {
            if (!result.passed()) {
                parts.add(result.implementation() + ": "
                        + result.summary().lines().findFirst().orElse(""));
            }
        }
        List<String> agreeing = names(Verdict.PASSED);
        if (!agreeing.isEmpty()) {
            parts.add(Figures.list(agreeing) + (agreeing.size() == 1 ? " agrees" : " agree") + " with the reference");
        }
        return String.join("; ", parts);
    }
}
