package dev.lockstep.app.analysis;

import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunProgress;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.util.List;
import java.util.OptionalInt;

/** A run with its epochs. A figure of a run without epochs is NaN. */
public record History(Run run, List<Epoch> epochs) {
    public double last(SplitMetric measure) {
        return epochs.isEmpty() ? Double.NaN : measure.of(epochs.getLast());
    }

    /** Of the model that the run leaves, which early stopping and sweeps take from before the last epoch. */
    public double kept(SplitMetric measure) {
        int kept = run.keptEpoch();
        boolean earlier = run.status() != Run.Status.RUNNING && kept > 0 && kept < epochs.size();
        return earlier ? measure.of(epochs.get(kept - 1)) : last(measure);
    }

    public double best(SplitMetric measure) {
        RunProgress progress = run.progress();
        return progress == null ? Double.NaN : measure.of(progress.best());
    }

    /** The first epoch whose test accuracy reaches the target. */
    public OptionalInt epochsTo(double target) {
        for (Epoch epoch : epochs) {
            if (SplitMetric.TEST_ACCURACY.of(epoch) >= target) {
                return OptionalInt.of(epoch.number());
            }
        }
        return OptionalInt.empty();
    }

    /** All but the first epoch, which also sets the trainer up, unless it is the only one. */
    public List<Epoch> steadyEpochs() {
        return epochs.size() > 1 ? epochs.subList(1, epochs.size()) : epochs;
    }

    /** The training time of the median steady epoch, without evaluation. */
    public double epochSeconds() {
        return Sample.of(steadyEpochs(), Epoch::trainSeconds).median();
    }
}
