package dev.lockstep.reference.float64;

import static dev.lockstep.reference.float64.Bounded.ROUNDOFF;

/** A function of each value alone. A subclass gives the function and its slope, with their bounds. */
abstract class ReferenceActivation implements ReferenceLayer {
    private Bounded slopes = new Bounded(0);

    /** Sets element {@code i} of the outputs and of the slopes, for an input within {@code error} of {@code x}. */
    abstract void apply(double x, double error, int i, Bounded outputs, Bounded slopes);

    @Override
    public boolean mixesRows() {
        return false;
    }

    @Override
    public Bounded forward(Bounded input) {
        Bounded outputs = new Bounded(input.length());
        slopes = new Bounded(input.length());
        for (int i = 0; i < input.length(); i++) {
            apply(input.value()[i], input.error()[i], i, outputs, slopes);
        }
        return outputs;
    }

    /** {@code dx = slope * dy} */
    @Override
    public Bounded backward(Bounded outputGradient) {
        Bounded inputGradient = new Bounded(outputGradient.length());
        for (int i = 0; i < inputGradient.length(); i++) {
            double slope = slopes.value()[i];
            double slopeError = slopes.error()[i];
            if (slope != 0 || slopeError != 0) {
                double dy = outputGradient.value()[i];
                double error = outputGradient.error()[i];
                inputGradient.set(i, slope * dy, Math.abs(slope) * error + slopeError * (Math.abs(dy) + error));
            }
        }
        return inputGradient;
    }

    static final class Relu extends ReferenceActivation {
        /** It is twice the jump in slope, because errors that add as squares understate two kinks that both flip. */
        private static final double KINK_ERROR = 2;

        @Override
        void apply(double x, double error, int i, Bounded outputs, Bounded slopes) {
            outputs.set(i, Math.max(x, 0), x > -error ? error : 0);
            slopes.set(i, x > 0 ? 1 : 0, Math.abs(x) < error ? KINK_ERROR : 0);
        }
    }

    /** An S-shaped curve, whose slope is a quadratic in its output. */
    abstract static class Saturating extends ReferenceActivation {
        /** It is absolute, because sigmoid and tanh are often derived from each other or from one exponential. */
        private static final double FUNCTION_ERROR = 8 * ROUNDOFF;

        abstract double function(double x);

        abstract double slope(double y);

        /** The derivative of the slope with respect to the output. */
        abstract double slopeChange(double y);

        @Override
        void apply(double x, double error, int i, Bounded outputs, Bounded slopes) {
            double y = function(x);
            // The curve is steepest towards zero, so the input's error matters most in that direction.
            double outputError = Math.abs(function(x - Math.copySign(error, x)) - y) + FUNCTION_ERROR;
            outputs.set(i, y, outputError);
            slopes.set(i, slope(y), (Math.abs(slopeChange(y)) + outputError) * outputError + 4 * ROUNDOFF);
        }
    }

    static final class Sigmoid extends Saturating {
        @Override
        double function(double x) {
            return 1 / (1 + Math.exp(-x));
        }

        @Override
        double slope(double y) {
            return y * (1 - y);
        }

        @Override
        double slopeChange(double y) {
            return 1 - 2 * y;
        }
    }

    static final class Tanh extends Saturating {
        @Override
        double function(double x) {
            return Math.tanh(x);
        }

        @Override
        double slope(double y) {
            return 1 - y * y;
        }

        @Override
        double slopeChange(double y) {
            return -2 * y;
        }
    }
}
