package dev.lockstep.app.analysis;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How far apart the runs are that should be the same: those of one training and one seed. */
public final class CurveDifferences {
    private final Map<List<Object>, List<History>> twins = new HashMap<>();

    /** An implementation that failed its check is measured against the others, and is no measure for them. */
    public CurveDifferences(List<Group> groups) {
        for (Group group : groups) {
            if (!group.seeds().check().failed()) {
                for (History one : group.seeds().all()) {
                    twins.computeIfAbsent(key(group, one), _ -> new ArrayList<>())
                            .add(one);
                }
            }
        }
    }

    private static List<Object> key(Group group, History one) {
        return List.of(group.configuration().training(), one.run().seed());
    }

    private List<History> others(Group group, History one) {
        return twins.getOrDefault(key(group, one), List.of()).stream()
                .filter(other -> other.run().number() != one.run().number())
                .filter(other -> !other.epochs().isEmpty())
                .toList();
    }

    /** Whether the group has a difference to show. */
    public boolean hasTwins(Group group) {
        return group.seeds().counted().stream()
                        .anyMatch(one -> !others(group, one).isEmpty())
                && !Sample.of(curve(group, SplitMetric.TRAIN_LOSS).mean()).isEmpty();
    }

    /** The group's figure less the mean of its twins', epoch by epoch. */
    public Curve curve(Group group, SplitMetric measure) {
        List<double[]> runs = new ArrayList<>();
        for (History one : group.seeds().counted()) {
            double[] theirs = Curve.of(
                            others(group, one).stream().map(History::epochs).toList(), measure::of)
                    .mean();
            double[] gaps = new double[Math.min(theirs.length, one.epochs().size())];
            for (int epoch = 0; epoch < gaps.length; epoch++) {
                gaps[epoch] = measure.of(one.epochs().get(epoch)) - theirs[epoch];
            }
            runs.add(gaps);
        }
        return Curve.of(runs);
    }

    /** The widest relative gap between twins' first training losses, before rounding has had time to grow; else NaN. */
    public double firstEpochGap() {
        return Sample.of(twins.values(), CurveDifferences::firstEpochGap).max();
    }

    private static double firstEpochGap(List<History> runs) {
        Sample losses = Sample.of(runs, one -> {
            List<Epoch> epochs = one.epochs();
            return epochs.isEmpty() ? Double.NaN : epochs.get(0).train().loss();
        });
        if (losses.size() < 2) {
            return Double.NaN;
        }
        return losses.max() == 0 ? 0 : (losses.max() - losses.min()) / losses.max();
    }
}
