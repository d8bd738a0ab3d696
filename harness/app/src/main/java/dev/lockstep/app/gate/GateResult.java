package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * All that a gate found. The store keeps it, and every output is drawn from it.
 *
 * @param verdict never {@link Answer#NOT_JUDGED}
 * @param comparedWith the baseline file or the old build
 * @param warnings what makes a pass mean less: questions that were not judged, and loosened thresholds
 */
public record GateResult(
        int format,
        String name,
        Answer verdict,
        String comparedWith,
        Map<String, String> provenance,
        double targetAccuracy,
        List<Judgement> judgements,
        List<String> warnings,
        List<Difference> specChanges,
        List<Difference> provenanceChanges) {

    public static final String ATTACHMENT = "gate";
    public static final String COMMIT = "commit";
    static final int FORMAT = 1;

    public record Difference(String key, String baseline, String current) {}

    static Answer verdictOf(List<Judgement> judgements) {
        return judgements.stream()
                .filter(judgement -> judgement.gating() && judgement.answer() != Answer.NOT_JUDGED)
                .map(Judgement::answer)
                .max(Comparator.naturalOrder())
                .orElse(Answer.PASS);
    }

    /** One warning for each reason. */
    static List<String> notJudged(List<Judgement> judgements) {
        Map<List<String>, List<String>> namesByReason = new LinkedHashMap<>();
        for (Judgement judgement : judgements) {
            if (judgement.answer() == Answer.NOT_JUDGED) {
                namesByReason
                        .computeIfAbsent(
                                List.of(judgement.question().name(), judgement.detail()), _ -> new ArrayList<>())
                        .add(judgement.implementation());
            }
        }
        List<String> warnings = new ArrayList<>();
        namesByReason.forEach((reason, names) -> warnings.add(
                reason.get(0) + " WAS NOT JUDGED for " + String.join(", ", names) + ": " + reason.get(1) + "."));
        return warnings;
    }

    public String headline() {
        String causes = judgements.stream()
                .filter(judgement -> judgement.gating() && judgement.answer() == verdict)
                .map(judgement ->
                        judgement.implementation() + " " + judgement.question().label())
                .collect(Collectors.joining(", "));
        List<String> unjudged = judgements.stream()
                .filter(judgement -> judgement.answer() == Answer.NOT_JUDGED)
                .map(judgement -> judgement.question().label())
                .distinct()
                .toList();
        return switch (verdict) {
            case FAIL -> "Gate failed: " + causes;
            case INCONCLUSIVE -> "Gate inconclusive: " + causes;
            case PASS, NOT_JUDGED ->
                "Gate passed" + (unjudged.isEmpty() ? "" : ", with " + Figures.list(unjudged) + " not judged");
        };
    }

    /** The judgements whose detail no warning has already given. */
    public List<Judgement> explained() {
        return judgements.stream()
                .filter(judgement -> !judgement.detail().isEmpty() && judgement.answer() != Answer.NOT_JUDGED)
                .toList();
    }
}
