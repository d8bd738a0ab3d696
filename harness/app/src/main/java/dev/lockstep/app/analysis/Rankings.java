package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.training.SplitMetric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The findings that name a winner, each with how sure that is. */
final class Rankings {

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
        Lead judged = Lead.of(accuracyBySeed(best), accuracyBySeed(next));
        Estimate lead = judged.estimate();
        String ahead = Figures.points(lead.value()) + " ahead of " + next.label();
        if (!lead.isBounded()) {
            return ahead + ". One seed cannot tell that from seed noise.";
        }
        return ahead
                + switch (judged.verdict()) {
                    case CLEAR -> ", which is beyond seed noise";
                    case UNPROVEN -> ", and ahead on every seed, but the seeds are too few to be sure";
                    case WITHIN_NOISE -> ", which is within seed noise";
                }
                + " (95% interval " + Figures.fixed(100 * lead.low(), 2) + " to " + Figures.fixed(100 * lead.high(), 2)
                + ").";
    }

    private static Map<Long, Double> accuracyBySeed(Group group) {
        return group.seeds().counted().stream()
                .collect(Collectors.toMap(one -> one.run().seed(), one -> one.kept(SplitMetric.TEST_ACCURACY)));
    }
}
