package dev.lockstep.training;

import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CrossCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.TrainingPlan;
import java.io.Serializable;

/** A cross-check on the very weights and batches that a run with this recipe and seed gets. */
public record CheckJob(String dataFile, Recipe recipe, long seed, int threads, Depth depth) implements Serializable {
    public CheckResult runOn(ModelImplementation implementation, DataFile file) {
        int rows = file.shape().trainRows();
        float[] initial = Draws.initialParameters(recipe, seed);
        return CrossCheck.run(
                implementation,
                new ModelSetup(recipe.model(), recipe.optimizer(), initial, file.data(), threads),
                new TrainingPlan(
                        recipe.epochs(),
                        Math.min(recipe.batchSize(), rows),
                        epoch -> Draws.order(recipe, seed, rows, epoch),
                        recipe::learningRateAt),
                depth);
    }
}
