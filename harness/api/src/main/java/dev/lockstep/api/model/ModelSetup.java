package dev.lockstep.api.model;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;

/**
 * Everything that a trainer of any model starts from.
 *
 * @param parameters the initial values of {@link Model#parameters}; copy them before changing them
 * @param threads how many threads the trainer may keep busy
 */
public record ModelSetup(Model model, Optimizer optimizer, float[] parameters, Dataset data, int threads) {
    public ModelSetup {
        if (parameters.length != model.parameterCount() || data.width() != model.inputs() || threads < 1) {
            throw new IllegalArgumentException("The model " + model + " does not fit " + parameters.length
                    + " parameters, rows of " + data.width() + " and " + threads + " threads");
        }
    }

    public static ModelSetup of(Setup setup) {
        return new ModelSetup(
                Model.of(setup.network()), setup.optimizer(), setup.parameters(), setup.data(), setup.threads());
    }
}
