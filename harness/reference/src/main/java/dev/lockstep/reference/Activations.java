package dev.lockstep.reference;

import static dev.lockstep.reference.Bounded.ROUNDOFF;

import dev.lockstep.api.Activation;

/** Each activation and its slope, with their bounds. */
final class Activations {
    /** Absolute, since sigmoid and tanh are often derived from each other or from one exponential. */
    private static final double FUNCTION_ERROR = 8 * ROUNDOFF;
    /** Errors of separate units add as squares, which would understate two kinks that both flip. */
    private static final double KINK_ERROR = 2;

    private Activations() {}

    static void apply(Activation activation, Bounded sums, Bounded outputs, Bounded slopes) {
        for (int unit = 0; unit < sums.length(); unit++) {
            apply(activation, sums.value()[unit], sums.error()[unit], unit, outputs, slopes);
        }
    }

    private static void apply(
            Activation activation, double z, double error, int unit, Bounded outputs, Bounded slopes) {
        if (activation == Activation.RELU) {
            outputs.set(unit, Math.max(z, 0), z > -error ? error : 0);
            slopes.set(unit, z > 0 ? 1 : 0, Math.abs(z) < error ? KINK_ERROR : 0);
            return;
        }
        double a = smooth(activation, z);
        // Both curves are steepest towards zero.
        double shifted = smooth(activation, z - Math.copySign(error, z));
        double outputError = Math.abs(shifted - a) + FUNCTION_ERROR;
        outputs.set(unit, a, outputError);
        boolean sigmoid = activation == Activation.SIGMOID;
        double curvature = Math.abs(sigmoid ? 1 - 2 * a : 2 * a);
        slopes.set(unit, sigmoid ? a * (1 - a) : 1 - a * a, (curvature + outputError) * outputError + 4 * ROUNDOFF);
    }

    private static double smooth(Activation activation, double z) {
        return activation == Activation.SIGMOID ? 1 / (1 + Math.exp(-z)) : Math.tanh(z);
    }
}
