package dev.lockstep.app.sweep;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Score;
import java.util.List;
import java.util.Optional;

/** The epoch whose weights a trial keeps: the first with the best validation metric. Test rows have no say. */
public record BestEpoch(int number, Score validation, Score test) {
    static Optional<BestEpoch> of(List<Epoch> epochs, Metric metric) {
        BestEpoch best = null;
        double lowest = Double.POSITIVE_INFINITY;
        for (Epoch epoch : epochs) {
            Score validation = epoch.validation();
            if (validation != null && metric.cost(validation) < lowest) {
                lowest = metric.cost(validation);
                best = new BestEpoch(epoch.number(), validation, epoch.test());
            }
        }
        return Optional.ofNullable(best);
    }
}
