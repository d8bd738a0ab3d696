package dev.lockstep.reference;

import dev.lockstep.reference.CheckedStep.Deviation;
import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.ImplementationUnderTest.Snapshot;
import dev.lockstep.reference.ImplementationUnderTest.TrainResult;
import dev.lockstep.reference.TensorLocation.Quantity;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.UpdateRule.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has the implementation take single steps, compares each with the reference, and keeps the record. */
final class StepChecker {
    /** A step in which something differed; {@code comparisons} holds all of its places, in the order computed. */
    record FailedStep(
            StepInput input, ExpectedStep expectedStep, List<TensorComparison> comparisons, TensorComparison first) {}

    final List<CheckedStep> steps = new ArrayList<>();
    private final ImplementationUnderTest tested;
    private final boolean thorough;
    private @Nullable FailedStep failure;
    private boolean outOfRange;
    private @Nullable StepInput previous;
    private @Nullable ExpectedStep previousExpectedStep;

    /** @param thorough false predicts only once, and reveals gradients only when the real step leaves a doubt */
    StepChecker(ImplementationUnderTest tested, boolean thorough) {
        this.tested = tested;
        this.thorough = thorough;
    }

    @Nullable
    FailedStep failure() {
        return failure;
    }

    boolean outOfRange() {
        return outOfRange;
    }

    boolean finished() {
        return failure != null || outOfRange;
    }

    /** Call this when the implementation has done anything since the last checked step. */
    void forgetPreviousStep() {
        previousExpectedStep = null;
    }

    /**
     * Compares one step. The implementation must be in the state from just before it.
     *
     * @return the implementation's state after it
     */
    Snapshot check(StepInput input) {
        ExpectedStep expectedStep = new ExpectedStep(tested.setup, input, momentsBefore(input));
        if (!expectedStep.inRange()) {
            outOfRange = true;
            return input.before();
        }
        List<TensorComparison> all = new ArrayList<>();
        if (steps.isEmpty()) {
            all.addAll(misreportedParameters(input.before()));
        }
        float[] predicted = thorough || steps.isEmpty() ? tested.predict(input.rows()) : null;
        TrainResult outcome = tested.train(input.rows(), input.batchSize(), input.learningRate());
        all.add(expectedStep.compareLogits(Quantity.LOGITS, outcome.logits()));
        if (predicted != null) {
            all.add(expectedStep.compareLogits(Quantity.PREDICTION, predicted));
        }
        List<TensorComparison> update = compareUpdate(tested, expectedStep, outcome.after());
        boolean doubt = update.isEmpty() || firstDiffering(update) != null;
        if ((thorough || doubt) && tested.revealsGradients()) {
            if (!thorough && previous != null) {
                // Some faults show only after an earlier step, so the second trainer takes that step too.
                tested.gradient(previous, ImplementationUnderTest.REVEALING_RATE);
            }
            double[] gradient = tested.gradient(input, ImplementationUnderTest.REVEALING_RATE);
            all.addAll(expectedStep.compareGradient(gradient, ImplementationUnderTest.REVEALING_RATE));
        }
        all.addAll(update);
        conclude(input, expectedStep, outcome.logits(), all);
        previous = input;
        previousExpectedStep = expectedStep;
        return outcome.after();
    }

    /**
     * Takes the steps that were checked last again in one call, as real training does, and judges the last of them.
     *
     * @return the implementation's state after the last of them
     */
    Snapshot checkInOneCall(List<StepInput> stretch) {
        StepInput first = stretch.get(0);
        StepInput last = stretch.getLast();
        Snapshot beforeLast = last.before();
        if (first.step() > 1) {
            // Restoring rounds a trainer that keeps more digits than float32, which shifts all that follows.
            tested.restore(first.before());
            for (StepInput earlier : stretch.subList(0, stretch.size() - 1)) {
                beforeLast = tested.train(earlier.rows(), earlier.batchSize(), earlier.learningRate())
                        .after();
            }
        }
        StepInput input = new StepInput(
                last.step(), Kind.SHARED_CALL, beforeLast, last.rows(), last.batchSize(), last.learningRate());
        ExpectedStep expectedStep = previousExpectedStep != null && beforeLast.hasValuesOf(last.before())
                ? previousExpectedStep
                : new ExpectedStep(tested.setup, input, Moments.of(beforeLast.optimizer()));
        int[] rows = new int[0];
        for (StepInput step : stretch) {
            rows = Arrays.copyOf(rows, rows.length + step.rows().length);
            System.arraycopy(step.rows(), 0, rows, rows.length - step.rows().length, step.rows().length);
        }
        tested.restore(first.before());
        TrainResult outcome = tested.train(rows, last.batchSize(), last.learningRate());
        int length = outcome.logits().length;
        float[] logits = Arrays.copyOfRange(
                outcome.logits(), length - expectedStep.pass.logits().length(), length);
        List<TensorComparison> all = new ArrayList<>();
        all.add(expectedStep.compareLogits(Quantity.LOGITS, logits));
        all.addAll(compareUpdate(tested, expectedStep, outcome.after()));
        conclude(input, expectedStep, logits, all);
        return outcome.after();
    }

    static List<TensorComparison> compareUpdate(
            ImplementationUnderTest tested, ExpectedStep expectedStep, Snapshot after) {
        return expectedStep.compareUpdate(
                after.parameters(), tested.shows(after) ? Moments.of(after.optimizer()) : null);
    }

    static @Nullable TensorComparison firstDiffering(List<TensorComparison> comparisons) {
        for (TensorComparison comparison : comparisons) {
            if (comparison.differs()) {
                return comparison;
            }
        }
        return null;
    }

    /** Moments that the trainer hides are known only as far as the reference has followed every step. */
    private @Nullable Moments momentsBefore(StepInput input) {
        if (tested.shows(input.before())) {
            return Moments.of(input.before().optimizer());
        }
        return previousExpectedStep == null ? null : previousExpectedStep.momentsAfter;
    }

    private List<TensorComparison> misreportedParameters(Snapshot given) {
        float[] reported = tested.state().parameters();
        if (Arrays.equals(reported, given.parameters())) {
            return List.of();
        }
        return TensorComparison.byLayer(
                tested.setup.model(),
                Quantity.INITIAL_VALUE,
                Bounded.exact(given.parameters()),
                Bounded.widen(reported));
    }

    private void conclude(StepInput input, ExpectedStep expectedStep, float[] logits, List<TensorComparison> all) {
        List<Deviation> deviations = new ArrayList<>();
        for (TensorComparison comparison : all) {
            deviations.add(comparison.deviation());
        }
        steps.add(new CheckedStep(
                input.step(),
                input.kind(),
                input.rows().length,
                expectedStep.loss(expectedStep.pass.logits().value()),
                expectedStep.loss(Bounded.widen(logits)),
                deviations));
        TensorComparison first = firstDiffering(all);
        if (first != null) {
            failure = new FailedStep(input, expectedStep, all, first);
        }
    }
}
