package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Judgement.Change;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A judgement in words and figures, the same in every output. */
public final class Wording {
    /** For {@link #cells}; {@code >} marks a column of numbers. */
    public static final List<String> HEADINGS = List.of(
            "implementation",
            "question",
            "answer",
            ">baseline",
            ">now",
            ">change",
            ">interval",
            ">fails at",
            ">samples");

    private Wording() {}

    public static List<String> cells(Judgement judgement) {
        Question question = judgement.question();
        Change change = judgement.change();
        return List.of(
                judgement.implementation(),
                question.label(),
                answer(judgement),
                level(question, judgement.baseline()),
                now(judgement),
                change == null ? "" : signed(change.estimate()) + unit(question),
                change == null ? "" : interval(change),
                change == null ? "" : signed(change.threshold()) + unit(question),
                change == null ? "" : Integer.toString(change.samples()));
    }

    /** All that is known, on one line. */
    public static String sentence(Judgement judgement) {
        List<String> cells = cells(judgement);
        if (judgement.change() == null) {
            return judgement.detail();
        }
        return cells.get(5) + " (" + cells.get(6) + "), fails at " + cells.get(7)
                + (judgement.detail().isEmpty() ? "" : "; " + judgement.detail());
    }

    public static String explanation(Judgement judgement) {
        return judgement.implementation() + " " + judgement.question().label() + ": " + judgement.detail();
    }

    static String level(Question question, @Nullable Double value) {
        if (value == null) {
            return "";
        }
        return switch (question) {
            case ACCURACY -> Figures.percent(value);
            case CONVERGENCE -> Figures.fixed(value, 1) + " epochs";
            case SPEED, CORRECTNESS -> Figures.count(value) + " rows/s";
        };
    }

    private static String now(Judgement judgement) {
        if (judgement.baseline() != null && judgement.current() == null) {
            return judgement.question() == Question.ACCURACY ? "diverged" : "missed";
        }
        return level(judgement.question(), judgement.current());
    }

    private static String answer(Judgement judgement) {
        String label = judgement.answer().label();
        if (!judgement.gating()) {
            return label + " (not gating)";
        }
        return judgement.answer() == Answer.PASS ? label : label.toUpperCase(Locale.ROOT);
    }

    private static String interval(Change change) {
        return change.samples() == 1 ? "identical" : signed(change.low()) + " to " + signed(change.high());
    }

    private static String signed(double share) {
        return String.format(Locale.ROOT, Math.abs(share) < 1000 ? "%+.1f" : "%+.0e", 100 * share);
    }

    private static String unit(Question question) {
        return switch (question) {
            case ACCURACY -> " points";
            case CONVERGENCE -> "% epochs";
            case SPEED, CORRECTNESS -> "% time";
        };
    }
}
