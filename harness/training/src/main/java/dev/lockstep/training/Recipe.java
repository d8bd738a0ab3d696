package dev.lockstep.training;

import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import java.io.Serializable;

/**
 * How to train. With a data file and a seed it fixes every number of a run.
 *
 * @param patience epochs without a better validation metric before stopping; 0 never stops
 */
public record Recipe(
        Model model,
        Optimizer optimizer,
        Init init,
        double learningRate,
        Schedule schedule,
        int batchSize,
        int epochs,
        boolean shuffle,
        Metric metric,
        int patience)
        implements Serializable {

    public Recipe withEpochs(int count) {
        return new Recipe(model, optimizer, init, learningRate, schedule, batchSize, count, shuffle, metric, patience);
    }

    /** The rate of an epoch counted from 0. */
    public double learningRateAt(int epoch) {
        return switch (schedule) {
            case CONSTANT -> learningRate;
            case COSINE -> learningRate * (1 + StrictMath.cos(Math.PI * epoch / epochs)) / 2;
        };
    }
}
