package dev.lockstep.app.sweep.search;

import java.util.ArrayList;
import java.util.List;

/**
 * Successive halving: every configuration trains to the first rung, and at each rung the best third goes on.
 *
 * @param rungs epochs, ascending; the last is the whole training
 */
public record Halving(List<Integer> rungs) {
    private static final int FACTOR = 3;

    public static Halving none(int epochs) {
        return new Halving(List.of(epochs));
    }

    /** Cuts only as often as it takes to leave one or two configurations, so that each cut is as late as it can be. */
    public static Halving of(int epochs, int configurations) {
        List<Integer> rungs = new ArrayList<>(List.of(epochs));
        for (long share = FACTOR; share <= configurations; share *= FACTOR) {
            int rung = (int) Math.max(1, Math.round((double) epochs / share));
            if (rung < rungs.get(0)) {
                rungs.add(0, rung);
            }
        }
        return new Halving(List.copyOf(rungs));
    }

    public static int survivors(int configurations) {
        return Math.max(1, configurations / FACTOR);
    }

    /** The epochs that this many configurations take in all, for one seed. */
    public long epochsFor(int configurations) {
        long total = 0;
        int left = configurations;
        int reached = 0;
        for (int rung : rungs) {
            total += (long) left * (rung - reached);
            reached = rung;
            left = survivors(left);
        }
        return total;
    }
}
