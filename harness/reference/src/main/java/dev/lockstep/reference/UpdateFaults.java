package dev.lockstep.reference;

import static dev.lockstep.api.Optimizer.Adam.BETA1;
import static dev.lockstep.api.Optimizer.Adam.BETA2;
import static dev.lockstep.api.Optimizer.Adam.EPSILON;

import dev.lockstep.api.Optimizer;
import dev.lockstep.reference.TensorLocation.Part;
import dev.lockstep.reference.TensorLocation.Quantity;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.UpdateRule;
import dev.lockstep.reference.float64.UpdateRule.Moments;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;

/** Tries the update rules that are commonly written in place of the right one. */
final class UpdateFaults {
    private final Optimizer optimizer;
    private final StepChecker.FailedStep failure;
    private final ExpectedStep expectedStep;
    private final TensorComparison first;
    private final double rate;
    private final Moments after;

    UpdateFaults(Optimizer optimizer, StepChecker.FailedStep failure) {
        this.optimizer = optimizer;
        this.failure = failure;
        expectedStep = failure.expectedStep();
        first = failure.first();
        rate = failure.input().learningRate();
        after = Objects.requireNonNull(expectedStep.momentsAfter);
    }

    Optional<Cause> find() {
        if (optimizer.weightDecay() != 0 && followsRule(withoutDecay())) {
            boolean weightsRight = failure.comparisons().stream()
                    .noneMatch(comparison -> comparison.place.part() == Part.WEIGHT && comparison.differs());
            return Optional.of(weightsRight ? Cause.DECAY_SKIPS_BIASES : Cause.DECAY_MISSING);
        }
        return switch (optimizer) {
            case Optimizer.Sgd sgd -> inMomentum(sgd);
            case Optimizer.Adam adam -> inAdam(adam);
        };
    }

    private Optimizer withoutDecay() {
        return switch (optimizer) {
            case Optimizer.Sgd sgd -> new Optimizer.Sgd(sgd.momentum(), 0);
            case Optimizer.Adam _ -> new Optimizer.Adam(0, false);
        };
    }

    private Optional<Cause> inMomentum(Optimizer.Sgd sgd) {
        double momentum = sgd.momentum();
        if (momentum == 0) {
            return Optional.empty();
        }
        double[] velocity = after.first().value();
        UpdateRule rule = expectedStep.rule;
        double scale = first.place.quantity() == Quantity.UPDATE ? -rate : 1;
        if (first.isExplainedBy(p -> scale * (velocity[p] - momentum * rule.decayedGradient(p)))) {
            return Optional.of(Cause.DAMPENED_MOMENTUM);
        }
        boolean nesterov = first.isExplainedBy(p -> -rate * (momentum * velocity[p] + rule.decayedGradient(p)));
        return nesterov ? Optional.of(Cause.NESTEROV) : Optional.empty();
    }

    private Optional<Cause> inAdam(Optimizer.Adam adam) {
        if (adam.weightDecay() != 0 && followsRule(new Optimizer.Adam(adam.weightDecay(), !adam.decoupled()))) {
            return Optional.of(Cause.DECAY_COUPLING);
        }
        long step = failure.input().step();
        double mScale = 1 - Math.pow(BETA1, (double) step);
        double vScale = 1 - Math.pow(BETA2, (double) step);
        if (movesBy(adam, (m, v) -> m / (Math.sqrt(v) + EPSILON))) {
            return Optional.of(Cause.NO_BIAS_CORRECTION);
        }
        if (movesBy(adam, (m, v) -> m / mScale * Math.sqrt(vScale) / (Math.sqrt(v) + EPSILON))
                || movesBy(adam, (m, v) -> m / mScale / Math.sqrt(v / vScale + EPSILON))) {
            return Optional.of(Cause.EPSILON_MISPLACED);
        }
        boolean miscounted = followsRule(adam, step + 1) || (step > 1 && followsRule(adam, 1));
        return miscounted ? Optional.of(Cause.STEP_COUNT) : Optional.empty();
    }

    private boolean movesBy(Optimizer.Adam adam, DoubleBinaryOperator direction) {
        double decay = adam.decoupled() ? adam.weightDecay() : 0;
        double[] m = after.first().value();
        double[] v = after.second().value();
        return first.isExplainedBy(
                p -> -rate * (direction.applyAsDouble(m[p], v[p]) + decay * expectedStep.parameters[p]));
    }

    private boolean followsRule(Optimizer other) {
        return followsRule(other, failure.input().step());
    }

    private boolean followsRule(Optimizer other, long step) {
        UpdateRule rule = new UpdateRule(other, expectedStep.parameters, expectedStep.pass.gradient());
        Moments moments = rule.moments(Objects.requireNonNull(expectedStep.momentsBefore));
        Bounded supposed = switch (first.place.quantity()) {
            case FIRST_MOMENT -> moments.first();
            case SECOND_MOMENT -> moments.second();
            default -> rule.change(moments, step, rate, failure.input().rows().length);
        };
        return first.isExplainedBy(p -> supposed.value()[p]);
    }
}
