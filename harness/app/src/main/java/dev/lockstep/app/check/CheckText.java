package dev.lockstep.app.check;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.terminal.TextTable;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckedStep;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.reference.TensorLocation;
import dev.lockstep.reference.TinyCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A check in words, for the terminal and the page alike. */
public final class CheckText {
    private static final int DIGITS = 7;

    private CheckText() {}

    /** Ends with the headline, which is what stays on the screen. */
    public static String of(CheckReport report) {
        TextTable table = new TextTable("Implementation", "Verdict", ">Steps compared", ">Largest error / bound");
        for (CheckResult result : report.results()) {
            table.row(
                    result.implementation(),
                    verdict(result),
                    Figures.count((double) result.stepsCompared()),
                    boundShare(result));
        }
        List<String> paragraphs = new ArrayList<>(List.of(table.toString()));
        for (CheckResult failure : report.failures()) {
            paragraphs.add(failure(failure));
        }
        List<String> gaps = notCovered(report);
        if (!gaps.isEmpty()) {
            paragraphs.add("A pass does not cover:\n  " + String.join("\n  ", gaps));
        }
        paragraphs.addAll(report.notes());
        paragraphs.add(report.status() + ": " + report.headline() + ".");
        return String.join("\n\n", paragraphs);
    }

    public static String verdict(CheckResult result) {
        return result.verdict().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static String boundShare(CheckResult result) {
        return result.steps().isEmpty() ? Figures.NONE : Figures.significant(result.boundShare(), 2);
    }

    /** What is known of a mismatch, by heading. */
    public static Map<String, String> evidence(CheckResult result, Mismatch mismatch) {
        Map<String, String> facts = new LinkedHashMap<>();
        if (!mismatch.likelyCause().isEmpty()) {
            facts.put("Likely cause", mismatch.likelyCause());
        }
        Mismatch.Element worst = mismatch.worst();
        facts.put(
                "Worst element",
                element(mismatch.place(), worst.index()) + " is "
                        + Figures.significant(worst.actual(), DIGITS).replace(Figures.NONE, "NaN")
                        + ", expected " + Figures.significant(worst.expected(), DIGITS) + " ± "
                        + Figures.significant(worst.bound(), 2));
        facts.put(
                "Outside their bounds",
                Figures.count(mismatch.wrong()) + " of " + Figures.count(mismatch.elements(), "element"));
        CheckedStep step = result.steps().getLast();
        facts.put("Loss", Figures.loss(step.loss()) + ", expected " + Figures.loss(step.referenceLoss()));
        List<String> others = step.deviations().stream()
                .filter(deviation -> deviation.wrong() > 0)
                .skip(1)
                .map(CheckedStep.Deviation::place)
                .map(place -> place.part() == TensorLocation.Part.OUTPUT
                        ? place.name()
                        : "layer " + place.layer() + " " + place.name())
                .toList();
        facts.put("Also wrong in this step", others.isEmpty() ? "nothing" : Figures.list(others));
        return facts;
    }

    /** Each gap once, with names where it does not apply to all that passed. */
    public static List<String> notCovered(CheckReport report) {
        Map<String, List<String>> namesByGap = new LinkedHashMap<>();
        for (CheckResult result : report.results()) {
            for (String gap : result.notCovered()) {
                namesByGap.computeIfAbsent(gap, _ -> new ArrayList<>()).add(result.implementation());
            }
        }
        int passed = report.names(CheckResult.Verdict.PASSED).size();
        return namesByGap.entrySet().stream()
                .map(gap -> gap.getKey()
                        + (gap.getValue().size() == passed ? "" : " (" + Figures.list(gap.getValue()) + ")"))
                .toList();
    }

    private static String failure(CheckResult result) {
        String heading = result.implementation() + ": " + result.summary();
        Mismatch mismatch = result.mismatch();
        if (mismatch == null) {
            return heading;
        }
        String evidence = evidence(result, mismatch).entrySet().stream()
                .map(fact -> fact.getKey() + ": " + fact.getValue())
                .collect(Collectors.joining("\n"));
        TinyCase tiny = result.tinyCase();
        String small = tiny == null
                ? "No small network with round numbers fails in the same way."
                : "The same failure in a tiny case, which --in-process replays under a debugger:\n"
                        + TinyCaseText.of(tiny).indent(2);
        return heading + "\n"
                + (evidence + "\n\n" + small).indent(2).replaceAll(" +\n", "\n").stripTrailing();
    }

    private static String element(TensorLocation place, List<Integer> index) {
        return switch (place.part()) {
            case BIAS -> "b[" + index.get(0) + "]";
            case WEIGHT -> "W[" + index.get(0) + "][" + index.get(1) + "]";
            case OUTPUT -> "output " + index.get(1) + " of the batch's row " + index.get(0);
        };
    }
}
