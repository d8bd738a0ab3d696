package dev.lockstep.app.bench;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Store;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * All that one {@code bench} measured, as it is stored.
 *
 * @param id the experiment's
 * @param batchRows the rows in a training step or an inference
 * @param failures why an implementation has no scores, or only some, by its name
 */
public record BenchReport(
        int format,
        String id,
        JsonNode spec,
        String dataHash,
        List<Integer> widths,
        int batchRows,
        BenchSettings settings,
        Map<String, Provenance> provenance,
        List<BenchScore> scores,
        Map<String, String> failures) {
    static final int FORMAT = 1;
    static final String ATTACHMENT = "bench";

    public static Optional<BenchReport> stored(Store store, String experimentId) {
        return store.attachment(experimentId, ATTACHMENT, BenchReport.class);
    }

    /** Fastest first. */
    public List<BenchScore> scoresOf(Operation operation) {
        return scores.stream()
                .filter(score -> score.operation() == operation)
                .sorted(Comparator.comparingDouble(BenchScore::nanoseconds))
                .toList();
    }

    public double rowsPerSecond(BenchScore score) {
        return score.operation().isKernel() ? Double.NaN : batchRows * 1e9 / score.nanoseconds();
    }

    /** Such as "784-256-10, batch 256". */
    public String shape() {
        return String.join("-", widths.stream().map(String::valueOf).toList()) + ", batch " + batchRows;
    }

    public String headline() {
        if (!failures.isEmpty()) {
            return Figures.list(List.copyOf(failures.keySet())) + " failed";
        }
        return scoresOf(Operation.STEP).stream()
                .findFirst()
                .map(best -> best.implementation() + " takes " + Figures.seconds(best.nanoseconds() / 1e9) + " a step")
                .orElse("no scores yet");
    }
}
