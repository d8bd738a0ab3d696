package dev.lockstep.training.speed;

import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.training.Draws;
import dev.lockstep.training.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The recipe's own batches, any number of them: after its last epoch the run starts again from the initial weights. */
final class EndlessTraining {
    private static final int KEPT_ORDERS = 4;

    private final Trainer trainer;
    private final Recipe recipe;
    private final float[] initial;
    private final List<int[]> orders = new ArrayList<>();
    private final int trainRows;
    private float[] logits = new float[0];
    private int epoch;
    private int position;

    EndlessTraining(Trainer trainer, Recipe recipe, long seed, float[] initial, int trainRows) {
        this.trainer = trainer;
        this.recipe = recipe;
        this.initial = initial;
        this.trainRows = trainRows;
        // Drawn beforehand, since shuffling is the harness's work and not the implementation's.
        for (int i = 0; i < Math.min(KEPT_ORDERS, recipe.epochs()); i++) {
            orders.add(Draws.order(recipe, seed, trainRows, i));
        }
    }

    int batchSize() {
        return Math.min(recipe.batchSize(), trainRows);
    }

    void restart() {
        trainer.setParameters(initial);
        trainer.setOptimizerState(OptimizerState.initial(recipe.optimizer(), initial.length));
        epoch = 0;
        position = 0;
    }

    /** Trains whole batches until at least this many rows are done, and returns how many were. */
    long train(long leastRows) {
        long done = 0;
        while (done < leastRows) {
            if (epoch == recipe.epochs()) {
                restart();
            }
            long batches = (leastRows - done + batchSize() - 1) / batchSize();
            int count = (int) Math.min(batches * batchSize(), trainRows - position);
            int[] rows = Arrays.copyOfRange(orders.get(epoch % orders.size()), position, position + count);
            if (logits.length != count * recipe.model().outputs()) {
                logits = new float[count * recipe.model().outputs()];
            }
            trainer.train(rows, batchSize(), recipe.learningRateAt(epoch), logits);
            done += count;
            position += count;
            if (position == trainRows) {
                position = 0;
                epoch++;
            }
        }
        return done;
    }
}
