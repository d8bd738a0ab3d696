package dev.lockstep.training;

import java.util.List;

/**
 * The first epoch with the best validation metric, whose weights early stopping and sweeps keep. Test rows have no say.
 *
 * @param number counted from 1, or 0 while no epoch has a usable validation score
 * @param cost the {@link Metric#cost(Score)} of its validation score
 */
public record BestEpoch(int number, double cost) {
    static final BestEpoch NONE = new BestEpoch(0, Double.POSITIVE_INFINITY);

    public static BestEpoch of(List<Epoch> epochs, Metric metric) {
        BestEpoch best = NONE;
        for (Epoch epoch : epochs) {
            best = best.after(epoch, metric);
        }
        return best;
    }

    /** The best epoch once another has been trained. */
    BestEpoch after(Epoch epoch, Metric metric) {
        Score validation = epoch.validation();
        double candidate = validation == null ? NONE.cost : metric.cost(validation);
        return candidate < cost ? new BestEpoch(epoch.number(), candidate) : this;
    }

    public boolean exists() {
        return number > 0;
    }
}
