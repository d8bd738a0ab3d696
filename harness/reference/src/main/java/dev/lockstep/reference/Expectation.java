package dev.lockstep.reference;

import dev.lockstep.api.Network;
import dev.lockstep.api.Setup;
import dev.lockstep.reference.Place.Quantity;
import dev.lockstep.reference.UpdateRule.Moments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the reference makes of one probe, and its comparison with what a trainer made of it. */
final class Expectation {
    final double[] parameters;
    final Backprop.Pass pass;
    final UpdateRule rule;
    /** Absent, as are those after the step, where the trainer hides its moments and they cannot be worked out. */
    final @Nullable Moments momentsBefore;

    final @Nullable Moments momentsAfter;
    private final Setup setup;
    private final Network network;
    private final Probe probe;

    Expectation(Setup setup, Probe probe, @Nullable Moments momentsBefore) {
        this.setup = setup;
        this.probe = probe;
        this.momentsBefore = momentsBefore;
        network = setup.network();
        parameters = Bounded.widen(probe.before().parameters());
        pass = new Backprop(network, parameters, setup.data()).pass(probe.rows());
        rule = new UpdateRule(setup.optimizer(), parameters, pass.gradient());
        momentsAfter = momentsBefore == null ? null : rule.moments(momentsBefore);
    }

    /** False once training has left the range in which float32 results can be judged. */
    boolean inRange() {
        boolean inRange = pass.inRange();
        double scale = Math.max(1, probe.learningRate());
        for (int p = 0; p < parameters.length; p++) {
            inRange &= Math.abs(parameters[p]) + scale * Math.abs(rule.decayedGradient(p)) < Bounded.LARGEST;
        }
        for (float square : probe.before().optimizer().secondMoment()) {
            inRange &= square != Float.POSITIVE_INFINITY;
        }
        return inRange;
    }

    double loss(double[] logits) {
        return Losses.mean(network, logits, setup.data(), probe.rows());
    }

    Comparison compareLogits(Quantity quantity, float[] actual) {
        return Comparison.ofLogits(network, quantity, pass.logits(), actual);
    }

    /** For a gradient that was read off a plain step at this rate, and so carries that step's rounding too. */
    List<Comparison> compareGradient(double[] actual, double rate) {
        Bounded gradient = pass.gradient();
        double roundoff = Bounded.runningRoundoff(probe.rows().length);
        double[] error = new double[actual.length];
        for (int p = 0; p < error.length; p++) {
            error[p] = gradient.error()[p] + roundoff * Math.abs(parameters[p]) / rate;
        }
        return Comparison.byLayer(network, Quantity.GRADIENT, new Bounded(gradient.value(), error), actual);
    }

    /** @param shown the trainer's moments after the step, if it hands them out */
    List<Comparison> compareUpdate(float[] after, @Nullable Moments shown) {
        List<Comparison> all = new ArrayList<>();
        if (momentsAfter == null) {
            return all;
        }
        if (shown != null) {
            all.addAll(Comparison.byLayer(
                    network,
                    Quantity.FIRST_MOMENT,
                    momentsAfter.first(),
                    shown.first().value()));
            all.addAll(Comparison.byLayer(
                    network,
                    Quantity.SECOND_MOMENT,
                    momentsAfter.second(),
                    shown.second().value()));
        }
        Bounded change = rule.change(
                shown == null ? momentsAfter : shown, probe.step(), probe.learningRate(), probe.rows().length);
        double[] actual = Subject.difference(after, probe.before().parameters(), 1);
        all.addAll(Comparison.byLayer(network, Quantity.UPDATE, change, actual));
        return all;
    }
}
