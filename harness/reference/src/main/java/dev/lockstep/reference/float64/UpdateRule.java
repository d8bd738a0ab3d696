package dev.lockstep.reference.float64;

import static dev.lockstep.api.Optimizer.Adam.BETA1;
import static dev.lockstep.api.Optimizer.Adam.BETA2;
import static dev.lockstep.api.Optimizer.Adam.EPSILON;
import static dev.lockstep.reference.float64.Bounded.ROUNDOFF;

import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;

/**
 * One optimizer step in float64, in two halves: the moments from the gradient, then the change from the moments. The
 * check judges the second half from a trainer's own moments, so Adam cannot magnify the rounding of a tiny gradient.
 */
public final class UpdateRule {
    private static final double FEW_OPERATIONS = 8 * ROUNDOFF;
    /** In float32, {@code 1 - 0.9} is four roundings off. */
    private static final double SHARE_ERROR = 4 * ROUNDOFF;
    /** In float32, {@code 1 - 0.999} and {@code 1 - 0.999^t} keep only their first five digits. */
    private static final double BETA_ERROR = 512 * ROUNDOFF;

    /** A moment may be used and then stored as zero if it is this small, and dividing by epsilon magnifies that. */
    private static final double FLUSHED = Float.MIN_NORMAL;

    /** Either is empty where the optimizer has no use for it. */
    public record Moments(Bounded first, Bounded second) {
        public static Moments of(OptimizerState state) {
            return new Moments(Bounded.exact(state.firstMoment()), Bounded.exact(state.secondMoment()));
        }
    }

    private final double[] parameters;
    private final Bounded gradient;
    private final boolean adam;
    private final double momentum;
    private final double coupledDecay;
    private final double decoupledDecay;

    public UpdateRule(Optimizer optimizer, double[] parameters, Bounded gradient) {
        this.parameters = parameters;
        this.gradient = gradient;
        adam = optimizer instanceof Optimizer.Adam;
        momentum = switch (optimizer) {
            case Optimizer.Sgd sgd -> sgd.momentum();
            case Optimizer.Adam _ -> BETA1;
        };
        boolean decoupled = optimizer instanceof Optimizer.Adam rule && rule.decoupled();
        coupledDecay = decoupled ? 0 : optimizer.weightDecay();
        decoupledDecay = decoupled ? optimizer.weightDecay() : 0;
    }

    public Moments moments(Moments before) {
        Bounded first = new Bounded(momentum == 0 ? 0 : parameters.length);
        Bounded second = new Bounded(adam ? parameters.length : 0);
        for (int p = 0; p < first.length(); p++) {
            firstMoment(p, before.first(), first);
        }
        for (int p = 0; p < second.length(); p++) {
            secondMoment(p, before.second(), second);
        }
        return new Moments(first, second);
    }

    /** What step {@code step}, counted from 1, adds to each parameter. */
    public Bounded change(Moments after, long step, double learningRate, int rows) {
        Bounded change = new Bounded(parameters.length);
        double firstCorrection = 1 - Math.pow(BETA1, (double) step);
        double secondCorrection = 1 - Math.pow(BETA2, (double) step);
        for (int p = 0; p < parameters.length; p++) {
            if (adam) {
                adamChange(p, after, learningRate, firstCorrection, secondCorrection, change);
            } else {
                sgdChange(p, after.first(), learningRate, rows, change);
            }
        }
        return change;
    }

    public double decayedGradient(int p) {
        return gradient.value()[p] + coupledDecay * parameters[p];
    }

    private double decayedGradientError(int p) {
        return gradient.error()[p]
                + (FEW_OPERATIONS + SHARE_ERROR)
                        * (Math.abs(gradient.value()[p]) + Math.abs(coupledDecay * parameters[p]));
    }

    private void firstMoment(int p, Bounded before, Bounded after) {
        double share = adam ? 1 - BETA1 : 1;
        double kept = momentum * before.value()[p];
        after.set(
                p,
                kept + share * decayedGradient(p),
                momentum * before.error()[p] + FEW_OPERATIONS * Math.abs(kept) + share * decayedGradientError(p));
    }

    private void secondMoment(int p, Bounded before, Bounded after) {
        double g = Math.abs(decayedGradient(p));
        double error = decayedGradientError(p);
        double kept = BETA2 * before.value()[p];
        double squareError = (2 * g + error) * error + BETA_ERROR * g * g;
        after.set(p, kept + (1 - BETA2) * g * g, before.error()[p] + FEW_OPERATIONS * kept + (1 - BETA2) * squareError);
    }

    private void sgdChange(int p, Bounded velocity, double rate, int rows, Bounded change) {
        boolean plain = momentum == 0;
        double direction = plain ? decayedGradient(p) : velocity.value()[p];
        double error = plain ? decayedGradientError(p) : velocity.error()[p] + FLUSHED;
        // Plain SGD may add each row's share straight into the parameter, rounding it every time.
        double storing = (plain ? Bounded.runningRoundoff(rows) : FEW_OPERATIONS) * Math.abs(parameters[p]);
        change.set(p, -rate * direction, rate * (error + FEW_OPERATIONS * Math.abs(direction)) + storing);
    }

    private void adamChange(
            int p, Moments moments, double rate, double firstCorrection, double secondCorrection, Bounded change) {
        double m = moments.first().value()[p] / firstCorrection;
        double mError = (moments.first().error()[p] + FLUSHED) / firstCorrection;
        double v = moments.second().value()[p] / secondCorrection;
        double vError = (moments.second().error()[p] + FLUSHED) / secondCorrection;
        double direction = m / (Math.sqrt(v) + EPSILON);
        double farthest = (Math.abs(m) + mError) / (Math.sqrt(Math.max(0, v - vError)) + EPSILON);
        double error = farthest * (1 + BETA_ERROR) - Math.abs(direction);
        double decay = decoupledDecay * parameters[p];
        change.set(
                p,
                -rate * (direction + decay),
                rate * error + FEW_OPERATIONS * (Math.abs(parameters[p]) + Math.abs(rate * decay)));
    }
}
