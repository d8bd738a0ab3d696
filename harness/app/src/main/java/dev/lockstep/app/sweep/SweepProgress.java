package dev.lockstep.app.sweep;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Unit;
import org.jspecify.annotations.Nullable;

/** The one line that says how far a sweep is, its best so far and the time left. */
final class SweepProgress {
    private final Configurations configurations;
    private final int planned;
    /** Epochs of the whole search that no rung has asked for yet. */
    private double epochsAhead;

    private double epochsAsked;
    private double workAsked;
    private double workQueued;
    private double workDone;
    private long firstEpochNanos;
    private long lastEpochNanos;
    private double firstEpochWork;
    private int settled;
    private @Nullable Configuration best;
    private double bestCost = Double.POSITIVE_INFINITY;

    SweepProgress(Configurations configurations) {
        this.configurations = configurations;
        planned = configurations.planned();
        epochsAhead = configurations.halving().epochsFor(planned);
    }

    /** A rung wants this configuration trained from one epoch to another; some of that may be stored already. */
    synchronized void asked(Configuration configuration, int fromEpoch, int toEpoch) {
        epochsAhead -= toEpoch - fromEpoch;
        epochsAsked += toEpoch - fromEpoch;
        workAsked += configuration.weight * configuration.trials.size() * (toEpoch - fromEpoch);
    }

    /** Takes a negative number for epochs that a trial turned out not to need. */
    synchronized void queued(Configuration configuration, int epochs) {
        workQueued += configuration.weight * epochs;
    }

    synchronized void epochDone(Configuration configuration) {
        workDone += configuration.weight;
        lastEpochNanos = System.nanoTime();
        // The pace is taken from here, after the workers' start.
        if (firstEpochWork == 0) {
            firstEpochNanos = lastEpochNanos;
            firstEpochWork = workDone;
        }
    }

    synchronized void scored(Configuration configuration, double cost) {
        if (cost < bestCost) {
            best = configuration;
            bestCost = cost;
        }
    }

    /** One more configuration has finished or been pruned. */
    synchronized void settled() {
        settled++;
    }

    synchronized String line() {
        StringBuilder line = new StringBuilder(Figures.count(settled) + "/" + Figures.count(planned) + " done");
        if (workDone > firstEpochWork) {
            double left = workQueued - workDone + Math.max(0, epochsAhead) * workAsked / epochsAsked;
            double pace = (lastEpochNanos - firstEpochNanos) / 1e9 / (workDone - firstEpochWork);
            line.append(", ")
                    .append(clock(Math.round(Math.max(0, left) * pace)))
                    .append(" left");
        }
        if (best != null) {
            line.append(", best ")
                    .append(Unit.of(best.spec.metric())
                            .format(best.spec.metric().cost(bestCost)))
                    .append(" at ")
                    .append(configurations.settings(best));
        }
        return line.toString();
    }

    private static String clock(long seconds) {
        if (seconds < 100) {
            return seconds + " s";
        }
        long minutes = Math.round(seconds / 60.0);
        return minutes < 100 ? minutes + " min" : Figures.fixed(minutes / 60.0, 1) + " h";
    }
}
