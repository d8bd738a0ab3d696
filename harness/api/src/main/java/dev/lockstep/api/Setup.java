package dev.lockstep.api;

/**
 * Everything that a trainer starts from.
 *
 * @param parameters the initial values, laid out as {@link Network} describes; copy them before changing them
 * @param threads how many threads the trainer may keep busy
 */
public record Setup(Network network, Optimizer optimizer, float[] parameters, Dataset data, int threads) {
    public Setup {
        if (parameters.length != network.parameterCount() || data.width() != network.inputs() || threads < 1) {
            throw new IllegalArgumentException("Network " + network.widths() + " does not fit " + parameters.length
                    + " parameters, rows of " + data.width() + " and " + threads + " threads");
        }
    }
}
