package dev.lockstep.training.speed;

import java.util.Arrays;

/** Work done per second, in each of many equal slices of it. */
final class Paces {
    /** Collections alone make a library that allocates take up to 1.7 times as long, by an amount that drifts. */
    private static final double FORGIVEN_PAUSES = 2;

    private static final double STEADY_SPREAD = 1.15;

    private final double[] sorted;

    Paces(double... paces) {
        sorted = Arrays.stream(paces).sorted().toArray();
    }

    /** That of the fastest quarter, as a disturbance only ever slows a slice; but pauses count once they double the time. */
    double undisturbed() {
        return Math.min(overall(sorted.length * 3 / 4), FORGIVEN_PAUSES * overall(0));
    }

    boolean areSteady() {
        return sorted[sorted.length * 9 / 10] / sorted[sorted.length / 3] <= STEADY_SPREAD;
    }

    private double overall(int slowestLeftOut) {
        return 1
                / Arrays.stream(sorted, slowestLeftOut, sorted.length)
                        .map(pace -> 1 / pace)
                        .average()
                        .orElseThrow();
    }
}
