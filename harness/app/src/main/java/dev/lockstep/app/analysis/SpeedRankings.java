package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The findings on time. They name a winner only where warm runs show a lead beyond noise. */
final class SpeedRankings {
    private static final double CONFIDENCE = 0.95;

    /** Two processes of the same code can differ by this much, which the epochs within each of them do not show. */
    private static final double PROCESS_NOISE = 1.1;

    private SpeedRankings() {}

    static boolean hasClearlyFastest(List<Group> bySpeed) {
        return leads(bySpeed, _ -> 1);
    }

    static boolean hasClearlySoonest(List<Group> byTimeToTarget, double target) {
        // With other settings the epochs to the target differ by seed, so one seed shows nothing.
        boolean comparable = byTimeToTarget.stream()
                .skip(1)
                .allMatch(other -> other.configuration()
                                .training()
                                .equals(byTimeToTarget
                                        .getFirst()
                                        .configuration()
                                        .training())
                        || logRatiosBySeed(byTimeToTarget.getFirst(), other, _ -> 1)
                                        .size()
                                > 1);
        return comparable && leads(byTimeToTarget, run -> run.epochsTo(target).orElseThrow());
    }

    /** Whether the first takes clearly less time than each of the others for its number of epochs. */
    private static boolean leads(List<Group> ranked, ToDoubleFunction<History> epochs) {
        return ranked.size() > 1
                && areWarm(ranked)
                && ranked.stream()
                        .skip(1)
                        .allMatch(other ->
                                logRatio(ranked.getFirst(), other, epochs).low() > Math.log(PROCESS_NOISE));
    }

    /** Paired by seed. Without two seeds in common, the spread of the epochs stands in for that of the runs. */
    private static Estimate logRatio(Group first, Group other, ToDoubleFunction<History> epochs) {
        Sample paired = logRatiosBySeed(first, other, epochs);
        return paired.size() > 1
                ? Estimate.ofMean(paired, CONFIDENCE)
                : Estimate.ofDifference(logTimes(other, epochs), logTimes(first, epochs), CONFIDENCE);
    }

    private static Sample logRatiosBySeed(Group first, Group other, ToDoubleFunction<History> epochs) {
        ToDoubleFunction<History> logTime = run -> Math.log(epochs.applyAsDouble(run) * run.epochSeconds());
        return Sample.of(
                first.seeds().timed(),
                mine -> other.seeds().timed().stream()
                        .filter(theirs -> theirs.run().seed() == mine.run().seed())
                        .mapToDouble(theirs -> logTime.applyAsDouble(theirs) - logTime.applyAsDouble(mine))
                        .findFirst()
                        .orElse(Double.NaN));
    }

    private static Sample logTimes(Group group, ToDoubleFunction<History> epochs) {
        return Sample.of(group.seeds().timed().stream()
                .flatMapToDouble(run -> run.steadyEpochs().stream()
                        .mapToDouble(epoch -> Math.log(epochs.applyAsDouble(run) * epoch.trainSeconds())))
                .toArray());
    }

    private static boolean areWarm(List<Group> groups) {
        return groups.stream().allMatch(group -> group.speed().isWarm());
    }

    static Optional<Finding> timeToTarget(Comparison comparison) {
        String target = Figures.percent(comparison.target());
        String topic = "Time to " + target;
        List<Group> missed = comparison.byAccuracy().stream()
                .filter(group -> !group.timeToTarget().isReached())
                .toList();
        boolean byAllSeeds =
                missed.stream().allMatch(group -> group.timeToTarget().epochs().isEmpty());
        String misses = missed.isEmpty()
                ? ""
                : Findings.labels(missed) + " missed the target of " + target
                        + (byAllSeeds ? "." : " on at least one seed.");
        List<Group> ranked = comparison.byTimeToTarget();
        if (ranked.isEmpty()) {
            return missed.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Finding(topic, "missed", misses, Tone.WARNING));
        }
        Group first = ranked.getFirst();
        boolean clear = comparison.soonest().isPresent();
        String sentence = first.label() + " reaches " + target + (clear ? " first," : "") + " in " + time(first)
                + (ranked.size() > 1 ? "; " + ranked.get(1).label() + " takes " + time(ranked.get(1)) : "") + "."
                + (clear || ranked.size() == 1 ? "" : " No lead is beyond noise.") + " " + misses;
        String figure = first.timeToTarget().text();
        return Optional.of(new Finding(topic, clear ? named(first, figure) : figure, sentence.strip(), Tone.PLAIN));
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
        Group first = ranked.getFirst();
        String rate = Figures.count(first.speed().rowsPerSecond()) + " rows/s";
        if (ranked.size() == 1) {
            String cold = first.speed().isWarm() ? "" : ", without a warm-up";
            return Optional.of(new Finding("Speed", rate, first.label() + " trains " + rate + cold + ".", Tone.PLAIN));
        }
        List<String> ratios = new ArrayList<>();
        ranked.stream().skip(1).limit(3).forEach(other -> ratios.add(ratio(first, other) + " " + other.label()));
        String figures = rate + ": " + Figures.list(ratios) + ".";
        if (comparison.fastest().isPresent()) {
            String sentence = first.label() + " is the fastest, at " + figures;
            return Optional.of(new Finding("Speed", named(first, ratio(first, ranked.get(1))), sentence, Tone.PLAIN));
        }
        String reason = areWarm(ranked)
                ? " No lead is beyond noise."
                : " Not all were warmed up, so none is named the fastest. A run of several implementations warms them up, unless LOCKSTEP_WARM_UP is 0.";
        return Optional.of(
                new Finding("Speed", "no clear winner", first.label() + " trains " + figures + reason, Tone.PLAIN));
    }

    private static String ratio(Group faster, Group slower) {
        return Figures.ratio(faster.speed().rowsPerSecond() / slower.speed().rowsPerSecond());
    }

    /** A label with settings in it is too long to be a headline. */
    private static String named(Group winner, String figure) {
        return winner.label().equals(winner.implementation()) ? winner.label() + ", " + figure : figure;
    }
}
