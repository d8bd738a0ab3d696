package dev.lockstep.training;

import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.training.Outcome.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records a bounded number of frames of a small model on two-feature data, for a report to animate its boundary. */
final class BoundaryRecorder {
    private static final int MOST_EPOCH_FRAMES = 40;
    private static final int MOST_UPDATE_FRAMES = 120;
    private static final int MOST_REPLAYED_STEPS = 20_000;
    private static final int MOST_PARAMETERS = 10_000;

    private final TrainJob job;
    private final DataShape shape;
    private final boolean recording;
    private final boolean byUpdate;
    private final List<Frame> frames = new ArrayList<>();

    BoundaryRecorder(TrainJob job, DataShape shape, float[] initial) {
        this.job = job;
        this.shape = shape;
        byUpdate = Task.of(job.recipe().model().loss()).isMistakeDriven();
        recording = job.illustrated() && shape.features() == 2 && initial.length <= MOST_PARAMETERS;
        if (recording) {
            frames.add(new Frame(0, -1, initial));
        }
    }

    /** Frames thin out as training goes on, since the boundary moves most at first. */
    void afterEpoch(int epoch, Trainer trainer) {
        double progress = (double) frames.size() / MOST_EPOCH_FRAMES;
        if (recording
                && !byUpdate
                && epoch >= progress * progress * job.recipe().epochs()) {
            frames.add(new Frame(epoch, -1, trainer.parameters()));
        }
    }

    /** Ends on the kept model. May leave the trainer in any state. */
    List<Frame> finish(Trainer trainer, int keptEpoch, float[] kept) {
        if (!recording) {
            return List.of();
        }
        if (byUpdate) {
            replayUpdates(trainer, keptEpoch);
        }
        frames.removeIf(frame -> frame.epoch() > keptEpoch);
        if (!Arrays.equals(lastParameters(), kept)) {
            frames.add(new Frame(keptEpoch, -1, kept));
        }
        return List.copyOf(frames);
    }

    /** Trains again one step at a time, which the timed epochs must not do. */
    private void replayUpdates(Trainer trainer, int epochs) {
        Recipe recipe = job.recipe();
        trainer.setParameters(lastParameters());
        trainer.setOptimizerState(
                OptimizerState.initial(recipe.optimizer(), recipe.model().parameterCount()));
        int steps = 0;
        for (int epoch = 0; epoch < epochs; epoch++) {
            int[] order = Draws.order(recipe, job.seed(), shape.trainRows(), epoch);
            int size = Math.min(recipe.batchSize(), order.length);
            for (int from = 0; from < order.length; from += size) {
                if (frames.size() > MOST_UPDATE_FRAMES || steps++ == MOST_REPLAYED_STEPS) {
                    return;
                }
                int[] batch = Arrays.copyOfRange(order, from, Math.min(order.length, from + size));
                trainer.train(batch, size, recipe.learningRateAt(epoch), new float[batch.length]);
                float[] updated = trainer.parameters();
                if (!Arrays.equals(updated, lastParameters())) {
                    frames.add(new Frame(epoch + 1, batch.length == 1 ? batch[0] : -1, updated));
                }
            }
        }
    }

    private float[] lastParameters() {
        return frames.getLast().parameters();
    }
}
