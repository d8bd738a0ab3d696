package dev.lockstep.app.analysis;

import java.util.List;
import java.util.Optional;

/** The findings that name a winner, each with how sure that is. */
final class Rankings {
    private static final double CONFIDENCE = 0.95;
    /** Half of the last digit that an accuracy is shown with. */
    private static final double UNSEEN = 0.00005;

    private Rankings() {}

    static Optional<Finding> accuracy(Comparison comparison) {
        if (!comparison.isOnOneDataSet()) {
            return Optional.of(new Finding(
                    "Ranking",
                    "different data",
                    "These runs are on different data, so they are not ranked.",
                    Tone.MUTED));
        }
        List<Group> ranked = comparison.byAccuracy();
        if (ranked.isEmpty()) {
            return Optional.empty();
        }
        Group best = ranked.get(0);
        double mean = best.accuracy().mean();
        String figure = Figures.percent(mean);
        List<Group> level = ranked.stream()
                .filter(group -> mean - group.accuracy().mean() < UNSEEN)
                .toList();
        String sentence = level.size() > 1 || ranked.size() == 1
                ? Findings.labels(level) + (level.size() == 1 ? " reaches " : " each reach ") + figure
                        + " test accuracy."
                : best.label() + " is the most accurate, at " + figure + ", " + lead(best, ranked.get(1));
        double guess = best.data().commonestShare();
        if (mean <= guess) {
            String warning = " Always guessing the commonest class scores " + Figures.percent(guess) + ".";
            return Optional.of(new Finding("Test accuracy", figure, sentence + warning, Tone.WARNING));
        }
        return Optional.of(new Finding("Test accuracy", figure, sentence, Tone.PLAIN));
    }

    private static String lead(Group best, Group next) {
        Estimate lead = Estimate.ofDifference(best.accuracy(), next.accuracy(), CONFIDENCE);
        String ahead = Figures.points(lead.value()) + " ahead of " + next.label();
        if (!lead.isBounded()) {
            return ahead + ". One seed cannot tell that from seed noise.";
        }
        return ahead + ", which is " + (lead.excludes(0) ? "beyond" : "within") + " seed noise (95% interval "
                + Figures.fixed(100 * lead.low(), 2) + " to " + Figures.fixed(100 * lead.high(), 2) + ").";
    }

    static Optional<Finding> timeToTarget(Comparison comparison) {
        List<Group> contenders = comparison.byAccuracy();
        String target = Figures.percent(comparison.target());
        String topic = "Time to " + target;
        List<Group> missed = contenders.stream()
                .filter(group -> !group.timeToTarget().isReached())
                .toList();
        String misses = missed.isEmpty()
                ? ""
                : Findings.labels(missed) + " missed the target of " + target
                        + (missed.stream()
                                        .allMatch(group ->
                                                group.timeToTarget().epochs().isEmpty())
                                ? "."
                                : " on at least one seed.");
        List<Group> ranked = comparison.byTimeToTarget();
        if (ranked.isEmpty()) {
            return missed.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Finding(topic, "missed", misses, Tone.WARNING));
        }
        Group first = ranked.get(0);
        String sentence =
                first.label() + " reaches " + target + (ranked.size() > 1 ? " first," : "") + " in " + time(first)
                        + (ranked.size() > 1 ? "; " + ranked.get(1).label() + " takes " + time(ranked.get(1)) : "")
                        + ". " + misses;
        return Optional.of(new Finding(
                topic, named(comparison, first, first.timeToTarget().text()), sentence.strip(), Tone.PLAIN));
    }

    private static String time(Group group) {
        return group.timeToTarget().text() + " (" + group.timeToTarget().split() + ")";
    }

    static Optional<Finding> speed(Comparison comparison) {
        List<Group> ranked = comparison.bySpeed();
        if (ranked.isEmpty()) {
            return comparison.byAccuracy().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Finding(
                            "Speed",
                            "not compared",
                            "These runs shared the machine, so their speed is not compared.",
                            Tone.MUTED));
        }
        Group fastest = ranked.get(0);
        String rate = Figures.count(fastest.speed().rowsPerSecond()) + " rows/s";
        String cold = ranked.stream().anyMatch(group -> group.speed().isCold())
                ? " A run of one epoch is timed with its warm-up."
                : "";
        if (ranked.size() == 1) {
            return Optional.of(
                    new Finding("Speed", rate, fastest.label() + " trains " + rate + "." + cold, Tone.PLAIN));
        }
        Group next = ranked.get(1);
        List<String> ratios = ranked.stream()
                .skip(1)
                .limit(3)
                .map(other -> ratio(fastest, other) + " " + other.label())
                .toList();
        boolean close = fastest.speed().rowsPerSecond(0.25) <= next.speed().rowsPerSecond(0.75);
        String sentence = fastest.label() + " is the fastest, at " + rate + ": " + Figures.list(ratios) + "."
                + (close ? " Its lead over " + next.label() + " is within the spread of their epochs." : "") + cold;
        return Optional.of(
                new Finding("Speed", named(comparison, fastest, ratio(fastest, next)), sentence, Tone.PLAIN));
    }

    private static String ratio(Group faster, Group slower) {
        return Figures.ratio(faster.speed().rowsPerSecond() / slower.speed().rowsPerSecond());
    }

    /** A label with settings in it is too long to be a headline. */
    private static String named(Comparison comparison, Group winner, String figure) {
        return comparison.groups().size() > 1 && winner.label().equals(winner.implementation())
                ? winner.label() + ", " + figure
                : figure;
    }
}
