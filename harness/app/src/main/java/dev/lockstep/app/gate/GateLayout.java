package dev.lockstep.app.gate;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Markdown;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.document.Value;
import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.gate.Judgement.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The layouts of a gate's result and of a baseline, which the terminal, Markdown, JUnit and the page share. */
public final class GateLayout {
    private GateLayout() {}

    /** Ends with the verdict, because that is where the reader of a log looks. */
    public static String text(GateResult result) {
        List<Block> blocks = new ArrayList<>(changes(result));
        blocks.addAll(List.of(judgements(result), explanations(result)));
        blocks.addAll(warnings(result));
        blocks.add(new Block.Paragraph(result.headline()));
        return PlainText.of(blocks);
    }

    /** Starts with the verdict, because a comment is read from the top. */
    static String markdown(GateResult result) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph("Spec " + result.name() + ", compared with " + result.comparedWith() + "."));
        blocks.addAll(warnings(result));
        blocks.addAll(List.of(judgements(result), explanations(result)));
        blocks.addAll(changes(result));
        return Markdown.of(result.headline(), blocks);
    }

    public static String text(Baseline baseline) {
        return PlainText.of(recorded(baseline));
    }

    public static List<Block> recorded(Baseline baseline) {
        Table<Entry> table = new Table<>("baseline", baseline.implementations())
                .column("Implementation", entry -> Cell.implementation(entry.name()))
                .column("Seeds", Unit.COUNT, entry -> entry.seeds().size())
                .column("Accuracy", entry -> level(Question.ACCURACY, SeedComparison.meanAccuracy(entry.seeds()), ""))
                .column(
                        "To target",
                        entry -> level(Question.CONVERGENCE, SeedComparison.meanEpochs(entry.seeds()), "missed"))
                .column(
                        "Speed",
                        entry -> level(
                                Question.SPEED,
                                entry.speed() == null ? null : entry.speed().rowsPerSecond(),
                                "skipped"))
                .column(
                        "Processes",
                        entry -> entry.speed() == null
                                ? Cell.EMPTY
                                : Cell.whole(entry.speed().costs().size()));
        String target = "The target is a test accuracy of " + Figures.percent(baseline.targetAccuracy()) + ".";
        return List.of(table, new Block.Paragraph(target));
    }

    public static Table<Judgement> judgements(GateResult result) {
        return new Table<>("judgements", result.judgements())
                .column("Implementation", one -> Cell.implementation(one.implementation()))
                .text("Question", one -> one.question().label())
                .column("Answer", one -> Cell.badge(answer(one), tone(one)))
                .column("Baseline", one -> level(one.question(), one.baseline(), ""))
                .column("Now", GateLayout::now)
                .column("Change", one -> change(one, Change::estimate))
                .column("Interval", GateLayout::interval)
                .column("Fails at", one -> change(one, Change::threshold))
                .column(
                        "Samples",
                        one -> one.change() == null
                                ? Cell.EMPTY
                                : Cell.whole(one.change().samples()));
    }

    public static List<Block> warnings(GateResult result) {
        return result.warnings().stream()
                .<Block>map(warning -> new Block.Paragraph(warning, Tone.WARNING))
                .toList();
    }

    public static List<Block> changes(GateResult result) {
        return List.of(
                changes("spec-changes", "Changed in the spec", result.specChanges()),
                changes("provenance-changes", "Changed in provenance", result.provenanceChanges()));
    }

    private static Block changes(String id, String title, List<Difference> differences) {
        return new Table<>(id, differences)
                .titled(title)
                .text("Key", Difference::key)
                .column("Baseline", one -> Cell.prose(one.baseline()))
                .column("Now", one -> Cell.prose(one.current()));
    }

    private static Block explanations(GateResult result) {
        return new Block.Items(
                "", result.explained().stream().map(GateLayout::explanation).toList());
    }

    public static String explanation(Judgement judgement) {
        return judgement.implementation() + " " + judgement.question().label() + ": " + judgement.detail();
    }

    /** A judgement's figures and its detail, on one line. */
    public static String sentence(Judgement judgement) {
        if (judgement.change() == null) {
            return judgement.detail();
        }
        return change(judgement, Change::estimate).text() + " ("
                + interval(judgement).text() + "), fails at "
                + change(judgement, Change::threshold).text()
                + (judgement.detail().isEmpty() ? "" : "; " + judgement.detail());
    }

    public static Tone tone(Judgement judgement) {
        if (!judgement.gating()) {
            return Tone.MUTED;
        }
        return switch (judgement.answer()) {
            case PASS -> Tone.GOOD;
            case FAIL -> Tone.BAD;
            case INCONCLUSIVE, NOT_JUDGED -> Tone.WARNING;
        };
    }

    private static String answer(Judgement judgement) {
        String label = judgement.answer().label();
        if (!judgement.gating()) {
            return label + " (not gating)";
        }
        return judgement.answer() == Answer.PASS ? label : label.toUpperCase(Locale.ROOT);
    }

    /** The figure that a question compares, or the given text if there is none. */
    private static Cell level(Question question, @Nullable Double value, String missing) {
        Unit unit = switch (question) {
            case ACCURACY -> Unit.FRACTION;
            case CONVERGENCE -> Unit.EPOCHS;
            case SPEED, CORRECTNESS -> Unit.ROWS_PER_SECOND;
        };
        return value == null ? Cell.of(Double.NaN, unit).shownAs(missing) : Cell.of(value, unit);
    }

    private static Cell now(Judgement judgement) {
        String missing = judgement.question() == Question.ACCURACY ? "diverged" : "missed";
        return level(judgement.question(), judgement.current(), judgement.baseline() == null ? "" : missing);
    }

    private static Cell change(Judgement judgement, ToDoubleFunction<Change> figure) {
        if (judgement.change() == null) {
            return Cell.EMPTY;
        }
        double value = figure.applyAsDouble(judgement.change());
        String suffix = switch (judgement.question()) {
            case ACCURACY -> " points";
            case CONVERGENCE -> "% epochs";
            case SPEED, CORRECTNESS -> "% time";
        };
        return Cell.of(value, changeUnit(judgement)).shownAs(Figures.signedPercent(value) + suffix);
    }

    private static Cell interval(Judgement judgement) {
        Change change = judgement.change();
        if (change == null) {
            return Cell.EMPTY;
        }
        String range = Figures.signedPercent(change.low()) + " to " + Figures.signedPercent(change.high());
        return Cell.of(
                change.samples() == 1 ? "identical" : range,
                new Value.Interval(change.low(), change.high(), changeUnit(judgement)));
    }

    private static Unit changeUnit(Judgement judgement) {
        return judgement.question() == Question.ACCURACY ? Unit.FRACTION : Unit.RELATIVE_CHANGE;
    }
}
