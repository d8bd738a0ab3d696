package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import java.util.ArrayList;
import java.util.List;

/**
 * What it took to reach a test accuracy. A run's time is its epochs to the target at the pace of its median epoch, so
 * it leaves out start-up and evaluation.
 *
 * @param missed how many runs never reached it; the samples are of the others
 * @param seconds without the runs that shared the machine
 */
public record TimeToTarget(double target, int missed, Sample epochs, Sample seconds, double secondsPerEpoch) {
    private record Arrival(int epochs, double seconds) {}

    static TimeToTarget of(List<History> runs, double target) {
        List<Arrival> all = new ArrayList<>();
        List<Arrival> timed = new ArrayList<>();
        for (History history : runs) {
            history.epochsTo(target).ifPresent(epochs -> {
                Arrival arrival = new Arrival(epochs, epochs * history.epochSeconds());
                all.add(arrival);
                if (!history.run().sharedMachine()) {
                    timed.add(arrival);
                }
            });
        }
        Sample seconds = Sample.of(timed, Arrival::seconds);
        return new TimeToTarget(
                target,
                runs.size() - all.size(),
                Sample.of(all, Arrival::epochs),
                seconds,
                seconds.mean() / Sample.of(timed, Arrival::epochs).mean());
    }

    /** By every run: a mean over the lucky seeds alone would flatter. */
    public boolean isReached() {
        return missed == 0 && !epochs.isEmpty();
    }

    /** NaN unless the target was reached and timed. */
    public double meanSeconds() {
        return isReached() ? seconds.mean() : Double.NaN;
    }

    /** "1.20 s", or why there is no such figure. */
    public String text() {
        if (Double.isNaN(target) || missed + epochs.size() == 0) {
            return Figures.NONE;
        }
        if (missed > 0) {
            return epochs.isEmpty() ? "missed" : "missed by " + missed + " of " + (missed + epochs.size());
        }
        return seconds.isEmpty() ? "not timed" : Figures.seconds(seconds.mean());
    }

    /** "4 epochs × 300 ms", or empty where the target was missed. */
    public String split() {
        if (!isReached()) {
            return "";
        }
        return Figures.count(epochs.mean(), "epoch")
                + (seconds.isEmpty() ? "" : " × " + Figures.seconds(secondsPerEpoch));
    }
}
