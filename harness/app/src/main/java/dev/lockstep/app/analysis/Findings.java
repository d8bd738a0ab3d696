package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.store.BriefCheck.Verdict;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.Outcome.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts a comparison into sentences: first whether its runs can be trusted, then how they rank. */
final class Findings {
    /** Correct float32 implementations are usually a thousand times closer than this after one epoch. */
    private static final double SUSPICIOUS_GAP = 1e-3;

    private final Comparison comparison;

    private Findings(Comparison comparison) {
        this.comparison = comparison;
    }

    static List<Finding> of(Comparison comparison) {
        if (comparison.groups().isEmpty()) {
            return List.of();
        }
        Findings findings = new Findings(comparison);
        return Stream.of(
                        findings.agreement(),
                        findings.unfinished(),
                        findings.separation(),
                        Rankings.accuracy(comparison),
                        SpeedRankings.timeToTarget(comparison),
                        SpeedRankings.speed(comparison))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Finding> agreement() {
        List<String> failed = implementationsWith(Verdict.FAILED);
        List<String> passed = implementationsWith(Verdict.PASSED);
        List<String> unchecked = implementationsWith(Verdict.NOT_CHECKED);
        double gap = new CurveDifferences(comparison.groups()).firstEpochGap();
        if (failed.isEmpty() && passed.isEmpty() && Double.isNaN(gap)) {
            return Optional.empty();
        }
        List<String> sentences = new ArrayList<>();
        groups(group -> group.seeds().check().failed()).stream()
                .map(group -> group.implementation() + " failed its check and is not ranked: "
                        + sentence(group.seeds().check().summary()))
                .distinct()
                .limit(3)
                .forEach(sentences::add);
        if (!passed.isEmpty()) {
            sentences.add(Figures.list(passed) + (passed.size() == 1 ? " agrees" : " agree")
                    + " with the float64 reference.");
        }
        if (!unchecked.isEmpty()) {
            sentences.add(Figures.list(unchecked) + (unchecked.size() == 1 ? " was" : " were") + " not checked.");
        }
        if (!Double.isNaN(gap)) {
            String losses = failed.isEmpty() ? "First-epoch losses" : "Their first-epoch losses";
            sentences.add(losses
                    + (gap == 0
                            ? " are identical."
                            : " differ by at most " + Figures.significant(gap, 2) + " (relative)."));
        }
        String text = String.join(" ", sentences);
        if (!failed.isEmpty()) {
            String figure = Figures.list(failed) + (failed.size() == 1 ? " is" : " are") + " wrong";
            return Optional.of(new Finding("Agreement", figure, text, Tone.BAD));
        }
        if (unchecked.isEmpty()) {
            String figure = passed.size() == 1
                    ? "passed its check"
                    : passed.size() == 2 ? "both agree" : "all " + passed.size() + " agree";
            return Optional.of(new Finding("Agreement", figure, text, Tone.GOOD));
        }
        return Optional.of(
                gap > SUSPICIOUS_GAP
                        ? new Finding("Agreement", "losses differ", text + " Run 'lockstep check'.", Tone.WARNING)
                        : new Finding(
                                "Agreement", passed.isEmpty() ? "not checked" : "partly checked", text, Tone.PLAIN));
    }

    private Optional<Finding> unfinished() {
        List<String> counts = new ArrayList<>();
        List<String> sentences = new ArrayList<>();
        Tone tone = Tone.PLAIN;
        for (Run.Status status : Run.Status.values()) {
            List<Group> affected = groups(group -> group.seeds().count(status) > 0);
            if (status == Run.Status.FINISHED || affected.isEmpty()) {
                continue;
            }
            int runs = affected.stream()
                    .mapToInt(group -> group.seeds().count(status))
                    .sum();
            counts.add(Figures.count(runs) + " " + status.label());
            sentences.add(Figures.count(runs, "run") + " of " + labels(affected) + " " + fate(status, runs == 1));
            if (tone != Tone.BAD && status != Run.Status.RUNNING && status != Run.Status.PRUNED) {
                tone = status == Run.Status.FAILED ? Tone.BAD : Tone.WARNING;
            }
        }
        return counts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding("Runs", String.join(", ", counts), String.join(" ", sentences), tone));
    }

    private static String fate(Run.Status status, boolean one) {
        return switch (status) {
            case RUNNING -> (one ? "is" : "are") + " still training.";
            case DIVERGED -> "diverged: the loss stopped being a finite number. Try a lower lr.";
            case PRUNED, INTERRUPTED -> (one ? "was " : "were ") + status.label() + ".";
            case FAILED, FINISHED -> status.label() + ".";
        };
    }

    private Optional<Finding> separation() {
        List<Group> perceptrons = groups(group ->
                group.configuration().task().isMistakeDriven() && group.seeds().isContender());
        if (perceptrons.isEmpty()) {
            return Optional.empty();
        }
        List<String> sentences = new ArrayList<>();
        List<Group> separated = perceptrons.stream().filter(Findings::separated).toList();
        List<Group> stuck =
                perceptrons.stream().filter(group -> !separated(group)).toList();
        if (!separated.isEmpty()) {
            sentences.add("The perceptron separated the training rows of " + dataOf(separated) + " within "
                    + Figures.count(longest(separated), "epoch") + ", the last without an update.");
        }
        if (!stuck.isEmpty()) {
            sentences.add("The perceptron was still updating on " + dataOf(stuck) + " after "
                    + Figures.count(longest(stuck), "epoch") + ": the data may not be linearly separable.");
        }
        String figure = stuck.isEmpty() ? "converged" : separated.isEmpty() ? "never converged" : "mixed";
        return Optional.of(new Finding(
                "Perceptron", figure, String.join(" ", sentences), stuck.isEmpty() ? Tone.GOOD : Tone.WARNING));
    }

    /** One seed that separates the rows proves that they can be. */
    private static boolean separated(Group group) {
        return group.seeds().counted().stream().anyMatch(one -> one.run().ending() == Ending.SEPARATED);
    }

    private static int longest(List<Group> groups) {
        return groups.stream()
                .flatMap(group -> group.seeds().counted().stream()
                        .filter(one -> !separated(group) || one.run().ending() == Ending.SEPARATED))
                .mapToInt(one -> one.epochs().size())
                .max()
                .orElse(0);
    }

    private static String dataOf(List<Group> groups) {
        return Figures.list(groups.stream()
                .map(group -> "'" + group.data().name() + "'")
                .distinct()
                .toList());
    }

    private List<String> implementationsWith(Verdict verdict) {
        return groups(group -> group.seeds().check().verdict() == verdict).stream()
                .map(Group::implementation)
                .distinct()
                .toList();
    }

    private List<Group> groups(Predicate<Group> wanted) {
        return comparison.groups().stream().filter(wanted).toList();
    }

    static String labels(List<Group> groups) {
        return Figures.list(groups.stream().map(Group::label).toList());
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
