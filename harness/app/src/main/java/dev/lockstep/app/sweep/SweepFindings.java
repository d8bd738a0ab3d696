package dev.lockstep.app.sweep;

import dev.lockstep.app.analysis.Figures;
import dev.lockstep.app.analysis.Finding;
import dev.lockstep.app.analysis.Tone;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.sweep.Standing.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a sweep found, in the sentences that the terminal and the page share. */
public final class SweepFindings {
    private SweepFindings() {}

    public static List<Finding> of(Leaderboard board) {
        Standing winner = board.winner().orElse(null);
        if (winner == null) {
            return List.of(new Finding("Winner", "none", "No configuration has a score. " + counts(board), Tone.BAD));
        }
        return List.of(
                winner(board, winner), againstGuessing(board, winner), margin(board, winner), edge(board, winner));
    }

    public static String headline(Leaderboard board) {
        return board.winner()
                .map(winner -> board.settings(winner) + ": " + board.metricName() + " "
                        + board.format(winner.score().mean()))
                .orElse("No configuration has a score");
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
                                                winner.atBest(BestEpoch::number).mean()) + "."),
                settled ? Tone.GOOD : Tone.WARNING);
    }

    private static Finding againstGuessing(Leaderboard board, Standing winner) {
        DataInfo data = Objects.requireNonNull(board.data());
        double validation = winner.atBest(best -> best.validation().accuracy()).mean();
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
        List<String> level = board.standings().stream()
                .filter(board::isWithinNoise)
                .map(standing -> String.valueOf(standing.number()))
                .toList();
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
        return winner.score().size() < 2
                ? new Finding(
                        "Margin", "unknown", "One seed cannot tell its lead from luck; seed=0,1,2 would.", Tone.MUTED)
                : new Finding(
                        "Margin",
                        "clear",
                        "Its lead over each other finished configuration is larger than the seeds' noise.",
                        Tone.GOOD);
    }

    private static Finding edge(Leaderboard board, Standing winner) {
        List<String> edges = new ArrayList<>();
        List<Parameter> parameters = board.sweep().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            parameter
                    .edge(winner.values().get(i))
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
