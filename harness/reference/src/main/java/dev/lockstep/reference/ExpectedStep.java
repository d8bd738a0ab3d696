package dev.lockstep.reference;

import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.TensorLocation.Quantity;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.ReferenceLoss;
import dev.lockstep.reference.float64.ReferenceModel;
import dev.lockstep.reference.float64.UpdateRule;
import dev.lockstep.reference.float64.UpdateRule.Moments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reference's results for one step, and their comparison with a trainer's. */
final class ExpectedStep {
    final double[] parameters;
    final ReferenceModel.Pass pass;
    final UpdateRule rule;
    /** The moments before and after the step are null if the trainer hides them and they cannot be worked out. */
    final @Nullable Moments momentsBefore;

    final @Nullable Moments momentsAfter;
    private final ModelSetup setup;
    private final Model model;
    private final StepInput input;

    ExpectedStep(ModelSetup setup, StepInput input, @Nullable Moments momentsBefore) {
        this.setup = setup;
        this.input = input;
        this.momentsBefore = momentsBefore;
        model = setup.model();
        parameters = Bounded.widen(input.before().parameters());
        pass = new ReferenceModel(model, parameters, setup.data()).pass(input.rows());
        rule = new UpdateRule(setup.optimizer(), parameters, pass.gradient());
        momentsAfter = momentsBefore == null ? null : rule.moments(momentsBefore);
    }

    /** False once training has left the range in which float32 results can be judged. */
    boolean inRange() {
        boolean inRange = pass.inRange();
        double scale = Math.max(1, input.learningRate());
        for (int p = 0; p < parameters.length; p++) {
            inRange &= Math.abs(parameters[p]) + scale * Math.abs(rule.decayedGradient(p)) < Bounded.LARGEST;
        }
        for (float square : input.before().optimizer().secondMoment()) {
            inRange &= square != Float.POSITIVE_INFINITY;
        }
        return inRange;
    }

    double loss(double[] logits) {
        return ReferenceLoss.mean(model, logits, setup.data(), input.rows());
    }

    TensorComparison compareLogits(Quantity quantity, float[] actual) {
        return TensorComparison.ofLogits(model, quantity, pass.logits(), actual);
    }

    /** The gradient was read off a plain SGD step at this rate, so its bounds include that step's rounding. */
    List<TensorComparison> compareGradient(double[] actual, double rate) {
        Bounded gradient = pass.gradient();
        double roundoff = Bounded.runningRoundoff(input.rows().length);
        double[] error = new double[actual.length];
        for (int p = 0; p < error.length; p++) {
            error[p] = gradient.error()[p] + roundoff * Math.abs(parameters[p]) / rate;
        }
        return TensorComparison.byLayer(model, Quantity.GRADIENT, new Bounded(gradient.value(), error), actual);
    }

    /** @param shown the trainer's moments after the step, if it hands them out */
    List<TensorComparison> compareUpdate(float[] after, @Nullable Moments shown) {
        List<TensorComparison> all = new ArrayList<>();
        if (momentsAfter == null) {
            return all;
        }
        if (shown != null) {
            all.addAll(TensorComparison.byLayer(
                    model,
                    Quantity.FIRST_MOMENT,
                    momentsAfter.first(),
                    shown.first().value()));
            all.addAll(TensorComparison.byLayer(
                    model,
                    Quantity.SECOND_MOMENT,
                    momentsAfter.second(),
                    shown.second().value()));
        }
        Bounded change = rule.change(
                shown == null ? momentsAfter : shown, input.step(), input.learningRate(), input.rows().length);
        double[] actual =
                ImplementationUnderTest.difference(after, input.before().parameters(), 1);
        all.addAll(TensorComparison.byLayer(model, Quantity.UPDATE, change, actual));
        return all;
    }
}
