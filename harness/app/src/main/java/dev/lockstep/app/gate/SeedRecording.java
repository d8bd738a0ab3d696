package dev.lockstep.app.gate;

import dev.lockstep.app.spec.GateSpec.Thresholds;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Trains the seeds of a baseline.
 *
 * @param listed two or more are trained as they are; one is where counting starts
 * @param chosenTarget the spec's target accuracy, if it sets one
 * @param targetSlack otherwise how far the target lies below the weakest run's model, so that a tolerated drop is not a miss
 */
record SeedRecording(
        List<Long> listed,
        int epochs,
        boolean balanced,
        @Nullable Double chosenTarget,
        double targetSlack) {
    static final int LEAST_SEEDS = 8;
    static final int MOST_SEEDS = 64;

    /** Goes on from the first seed's run. */
    List<SeedRun> train(BuildUnderTest subject, Thresholds thresholds, SeedRun first) {
        List<SeedRun> runs = new ArrayList<>(List.of(first));
        if (listed.size() > 1) {
            listed.stream().skip(1).forEach(seed -> runs.add(subject.train(seed)));
            return runs;
        }
        while (runs.size() < LEAST_SEEDS || (runs.size() < MOST_SEEDS && !areEnough(runs, thresholds))) {
            runs.add(subject.train(listed.get(0) + runs.size()));
        }
        return runs;
    }

    /** Whether a gate could clear a harmless change that gives every seed an unrelated result. */
    boolean areEnough(List<SeedRun> runs, Thresholds thresholds) {
        double target = target(runs);
        double[] accuracies =
                runs.stream().mapToDouble(run -> run.accuracy(balanced)).toArray();
        double[] logEpochs = runs.stream()
                .mapToDouble(run -> SeedComparison.logEpochs(run.summary(balanced, target), epochs, thresholds))
                .toArray();
        return areEnough(accuracies, thresholds.accuracyDrop())
                && areEnough(logEpochs, Math.log1p(thresholds.convergenceDelay()));
    }

    private static boolean areEnough(double[] figures, double margin) {
        // One standard error above the estimate, or recording would stop whenever a few seeds happened to agree.
        double variance = Evidence.variance(figures) * (1 + Math.sqrt(2.0 / (figures.length - 1)));
        return new StoppingRule(margin, 1, SeedComparison.FIRST_LOOK, figures.length)
                .isEnoughFor(Math.sqrt(2 * variance));
    }

    double target(List<SeedRun> runs) {
        if (chosenTarget != null) {
            return chosenTarget;
        }
        double reachedByAll = runs.stream()
                .filter(run -> !run.diverged())
                .mapToDouble(run -> run.accuracy(false))
                .min()
                .orElse(1);
        return Math.max(0, Math.floor((reachedByAll - targetSlack) * 1000) / 1000);
    }
}
