package dev.lockstep.app.check;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckedStep;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.reference.TensorLocation;
import dev.lockstep.reference.TinyCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The layout of a check's result, which the terminal and the page share. */
public final class CheckLayout {
    private static final int DIGITS = 7;

    private CheckLayout() {}

    /** Ends with the headline, because the last line is the one that stays on the screen. */
    public static String text(CheckReport report) {
        List<Block> blocks = new ArrayList<>(List.of(verdicts(report)));
        blocks.addAll(failures(report));
        blocks.addAll(limits(report));
        blocks.add(new Block.Paragraph(report.status() + ": " + report.headline() + "."));
        return PlainText.of(blocks);
    }

    public static Table<CheckResult> verdicts(CheckReport report) {
        return new Table<>("verdicts", report.results())
                .column("Implementation", result -> Cell.implementation(result.implementation()))
                .column("Verdict", result -> Cell.badge(Figures.words(result.verdict()), tone(result)))
                .column("Steps compared", Unit.COUNT, result -> (double) result.stepsCompared())
                .column(
                        "Largest error / bound",
                        result -> error(result.steps().isEmpty() ? Double.NaN : result.boundShare()));
    }

    /** An error as a multiple of its bound. */
    public static Cell error(double boundShare) {
        return Cell.of(boundShare, Unit.DECIMAL).shownAs(Figures.significant(boundShare, 2));
    }

    public static Tone tone(CheckResult result) {
        return switch (result.verdict()) {
            case PASSED -> Tone.GOOD;
            case FAILED -> Tone.BAD;
            case NOT_CHECKED -> Tone.WARNING;
        };
    }

    public static List<Block> failures(CheckReport report) {
        List<Block> blocks = new ArrayList<>();
        for (CheckResult result : report.failures()) {
            String heading = result.implementation() + ": " + result.summary();
            Mismatch mismatch = result.mismatch();
            if (mismatch == null) {
                blocks.add(new Block.Paragraph(heading, Tone.BAD));
                continue;
            }
            Block.Facts evidence = evidence(heading, result.steps().getLast(), mismatch);
            blocks.add(evidence);
            TinyCase tiny = result.tinyCase();
            if (tiny == null) {
                evidence.add("Tiny case", "no small network with round numbers fails in the same way");
            } else {
                blocks.add(new Block.Code(
                        "The same failure in a tiny case, which --in-process replays under a debugger",
                        TinyCaseText.of(tiny)));
            }
        }
        return blocks;
    }

    private static Block.Facts evidence(String heading, CheckedStep step, Mismatch mismatch) {
        Block.Facts facts = new Block.Facts(heading);
        if (!mismatch.likelyCause().isEmpty()) {
            facts.add("Likely cause", mismatch.likelyCause());
        }
        Mismatch.Element worst = mismatch.worst();
        facts.add(
                "Worst element",
                element(mismatch.place(), worst.index()) + " is "
                        + Figures.significant(worst.actual(), DIGITS).replace(Figures.NONE, "NaN")
                        + ", expected " + Figures.significant(worst.expected(), DIGITS) + " ± "
                        + Figures.significant(worst.bound(), 2));
        facts.add(
                "Outside their bounds",
                Figures.count(mismatch.wrong()) + " of " + Figures.count(mismatch.elements(), "element"));

        facts.add("Loss", Figures.loss(step.loss()) + ", expected " + Figures.loss(step.referenceLoss()));
        List<String> others = step.deviations().stream()
                .filter(deviation -> deviation.wrong() > 0)
                .skip(1)
                .map(CheckedStep.Deviation::place)
                .map(place -> place.part() == TensorLocation.Part.OUTPUT
                        ? place.name()
                        : "layer " + place.layer() + " " + place.name())
                .toList();
        facts.add("Also wrong in this step", others.isEmpty() ? "nothing" : Figures.list(others));
        return facts;
    }

    /** What a pass says nothing about. */
    public static List<Block> limits(CheckReport report) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Items("A pass does not cover", notCovered(report))));
        report.notes().forEach(note -> blocks.add(new Block.Paragraph(note)));
        return blocks;
    }

    /** Lists each gap once, and names the implementations unless it applies to all that passed. */
    private static List<String> notCovered(CheckReport report) {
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

    private static String element(TensorLocation place, List<Integer> index) {
        return switch (place.part()) {
            case BIAS -> "b[" + index.get(0) + "]";
            case WEIGHT -> "W[" + index.get(0) + "][" + index.get(1) + "]";
            case OUTPUT -> "output " + index.get(1) + " of the batch's row " + index.get(0);
        };
    }
}
