package dev.lockstep.app.analysis;

import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The runs of one {@link RunConfiguration}.
 *
 * @param counted those that the figures are of: the finished ones, or while there are none, all that have an epoch
 */
public record Seeds(List<History> all, List<History> counted) {
    static Seeds of(List<History> all) {
        List<History> started =
                all.stream().filter(one -> !one.epochs().isEmpty()).toList();
        List<History> finished = started.stream()
                .filter(one -> one.run().status() == Run.Status.FINISHED)
                .toList();
        return new Seeds(all, finished.isEmpty() ? started : finished);
    }

    /** The counted runs that had the machine to themselves. */
    List<History> timed() {
        return counted.stream().filter(one -> !one.run().sharedMachine()).toList();
    }

    public Sample kept(SplitMetric measure) {
        return Sample.of(counted, one -> one.kept(measure));
    }

    public Sample last(SplitMetric measure) {
        return Sample.of(counted, one -> one.last(measure));
    }

    public Sample best(SplitMetric measure) {
        return Sample.of(counted, one -> one.best(measure));
    }

    public long peakMemoryBytes() {
        return all.stream().mapToLong(one -> one.run().peakMemoryBytes()).max().orElse(0);
    }

    /** What the curves are drawn from: the counted runs, and those still training. */
    public List<List<Epoch>> drawn() {
        boolean anyFinished = count(Run.Status.FINISHED) > 0;
        return all.stream()
                .filter(one -> !anyFinished
                        || one.run().status() == Run.Status.FINISHED
                        || one.run().status() == Run.Status.RUNNING)
                .map(History::epochs)
                .toList();
    }

    /** A failure on any run counts for all. */
    public BriefCheck check() {
        BriefCheck found = all.get(0).run().check();
        for (History one : all) {
            BriefCheck check = one.run().check();
            if (check.failed() || (!found.failed() && check.verdict() == BriefCheck.Verdict.PASSED)) {
                found = check;
            }
        }
        return found;
    }

    /** Whether these runs may win anything: a wrong answer may not, nor a mean that hides a diverged seed. */
    public boolean isContender() {
        return count(Run.Status.FINISHED) > 0
                && count(Run.Status.DIVERGED) == 0
                && !counted.isEmpty()
                && !check().failed();
    }

    public int count(Run.Status status) {
        int count = 0;
        for (History one : all) {
            count += one.run().status() == status ? 1 : 0;
        }
        return count;
    }

    /** "finished", or "2 finished, 1 diverged". */
    public String status() {
        Map<Run.Status, Integer> counts = new EnumMap<>(Run.Status.class);
        all.forEach(one -> counts.merge(one.run().status(), 1, Integer::sum));
        List<String> parts = new ArrayList<>();
        counts.forEach(
                (status, count) -> parts.add(counts.size() == 1 ? status.label() : count + " " + status.label()));
        return String.join(", ", parts);
    }
}
