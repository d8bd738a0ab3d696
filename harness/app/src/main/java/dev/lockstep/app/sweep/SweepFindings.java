package dev.lockstep.app.sweep;

import dev.lockstep.app.analysis.Lead;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.sweep.Standing.State;
import dev.lockstep.app.sweep.StoredSweep.FailedCheck;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What a sweep found, in the sentences that the terminal and the page share. */
public final class SweepFindings {
    private SweepFindings() {}

    public static List<Finding> of(Leaderboard board) {
        Standing winner = board.winner().orElse(null);
        List<Finding> findings = new ArrayList<>();
        agreement(board).ifPresent(findings::add);
        if (winner != null) {
            findings.addAll(List.of(
                    winner(board, winner), againstGuessing(board, winner), margin(board, winner), edge(board, winner)));
        } else {
            findings.add(new Finding(
                    "Winner",
                    "none",
                    "No configuration has a score." + (board.standings().isEmpty() ? "" : " " + counts(board)),
                    Tone.BAD));
        }
        return findings;
    }

    private static Optional<Finding> agreement(Leaderboard board) {
        List<FailedCheck> failed = board.sweep().failedChecks();
        List<String> sentences = new ArrayList<>();
        for (FailedCheck check : failed) {
            sentences.add(check.implementation() + " failed its check at " + check.settings() + " and is left out: "
                    + check.summary() + ".");
        }
        List<String> agreeing = board.runs().stream()
                .filter(run -> run.check().verdict() == BriefCheck.Verdict.PASSED)
                .map(Run::implementation)
                .distinct()
                .toList();
        if (!agreeing.isEmpty()) {
            sentences.add(Figures.list(agreeing, "agrees", "agree") + " with the float64 reference.");
        }
        String text = String.join(" ", sentences);
        if (!failed.isEmpty()) {
            return Optional.of(new Finding("Agreement", failedChecks(board), text, Tone.BAD));
        }
        return agreeing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding("Agreement", "no check failed", text, Tone.GOOD));
    }

    private static String failedChecks(Leaderboard board) {
        List<String> names = board.sweep().failedChecks().stream()
                .map(FailedCheck::implementation)
                .toList();
        return Figures.list(names, "is", "are") + " wrong";
    }

    public static String headline(Leaderboard board) {
        String result = board.winner()
                .map(winner -> board.settings(winner) + ": " + board.metricName() + " "
                        + board.format(winner.score().mean()))
                .orElse("No configuration has a score");
        return board.sweep().failedChecks().isEmpty() ? result : result + "; " + failedChecks(board);
    }

    /** "12 configurations: 4 finished and 8 pruned." */
    public static String counts(Leaderboard board) {
        List<String> parts = new ArrayList<>();
        for (State state : State.values()) {
            int count = board.with(state).size();
            if (count > 0) {
                parts.add(Figures.count(count) + " " + state.label());
            }
        }
        int waiting = board.sweep().planned() - board.standings().size();
        if (waiting > 0) {
            parts.add(Figures.count(waiting) + " not started");
        }
        return Figures.count(board.sweep().planned(), "configuration") + ": " + String.join(", ", parts) + ".";
    }

    private static Finding winner(Leaderboard board, Standing winner) {
        int seeds = winner.score().size();
        String score = board.metricName() + " " + board.format(winner.score().mean())
                + (seeds > 1 ? " " + board.spread(winner) + " over " + seeds + " seeds" : "");
        boolean settled = winner.state() == State.FINISHED && board.isComplete();
        return new Finding(
                settled ? "Winner" : "Best so far",
                board.settings(winner),
                (settled ? "The winner is " : "The best so far is ") + board.settings(winner) + ", with " + score
                        + (seeds > 1
                                ? ", each at its best epoch."
                                : " at epoch "
                                        + Figures.count(
                                                winner.atBest(Epoch::number).mean()) + "."),
                settled ? Tone.GOOD : Tone.WARNING);
    }

    private static Finding againstGuessing(Leaderboard board, Standing winner) {
        DataInfo data = Objects.requireNonNull(board.data());
        double validation =
                winner.atBest(Metric.ACCURACY.on(DataSplit.VALIDATION)::of).mean();
        double test = winner.atBest(best -> best.test().accuracy()).mean();
        boolean learned = validation > data.validationCommonestShare() && test > data.commonestShare();
        return new Finding(
                "Test accuracy",
                Figures.percent(test),
                "Its accuracy is " + Figures.percent(validation) + " on "
                        + Figures.count(data.shape().validationRows(), "validation row") + " and "
                        + Figures.percent(test)
                        + " on test, which had no say in the choice. Always guessing the commonest class scores "
                        + Figures.percent(data.validationCommonestShare()) + " and "
                        + Figures.percent(data.commonestShare())
                        + (learned ? "." : ", so it is not clearly better than guessing."),
                learned ? Tone.PLAIN : Tone.BAD);
    }

    private static Finding margin(Leaderboard board, Standing winner) {
        List<String> level = trialsWith(board, Lead.Verdict.WITHIN_NOISE);
        List<String> behind = trialsWith(board, Lead.Verdict.UNPROVEN);
        if (!level.isEmpty()) {
            return new Finding(
                    "Margin",
                    Figures.count(level.size()) + " within noise",
                    "With " + Figures.count(winner.score().size(), "seed")
                            + (level.size() == 1 ? ", trial " : ", trials ") + Figures.list(level)
                            + " cannot be told from it.",
                    Tone.WARNING);
        }
        if (board.with(State.FINISHED).size() < 2) {
            return new Finding("Margin", "unknown", "No second configuration trained to its end.", Tone.MUTED);
        }
        if (winner.score().size() < 2) {
            return new Finding(
                    "Margin", "unknown", "One seed cannot tell its lead from luck; seed=0,1,2 would.", Tone.MUTED);
        }
        return behind.isEmpty()
                ? new Finding(
                        "Margin",
                        "clear",
                        "Its lead over each other finished configuration is larger than the seeds' noise.",
                        Tone.GOOD)
                : new Finding(
                        "Margin",
                        "unproven",
                        "It is ahead of " + (behind.size() == 1 ? "trial " : "trials ") + Figures.list(behind)
                                + " on every seed, but " + winner.score().size() + " seeds are too few to be sure.",
                        Tone.MUTED);
    }

    private static List<String> trialsWith(Leaderboard board, Lead.Verdict verdict) {
        return board.standings().stream()
                .filter(standing -> board.winnersLead(standing).equals(Optional.of(verdict)))
                .map(standing -> String.valueOf(standing.number()))
                .toList();
    }

    private static Finding edge(Leaderboard board, Standing winner) {
        List<String> edges = new ArrayList<>();
        List<Parameter> parameters = board.sweep().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            // Where another value scores the same, the winner is on the edge only because it came first.
            int axis = i;
            boolean tied = board.with(State.FINISHED).stream()
                    .anyMatch(other -> other.cost() == winner.cost()
                            && !other.values().get(axis).equals(winner.values().get(axis)));
            parameter
                    .edge(winner.values().get(i))
                    .filter(_ -> !tied)
                    .ifPresent(end -> edges.add("the " + end + " end of " + parameter.name()));
        }
        return edges.isEmpty()
                ? new Finding("Space", "wide enough", "It is at no edge past which the search could go.", Tone.PLAIN)
                : new Finding(
                        "Space",
                        "on the edge",
                        "It lies on the edge of the space, at " + Figures.list(edges)
                                + ". A better one may lie beyond: widen the space and run the sweep again.",
                        Tone.WARNING);
    }
}
