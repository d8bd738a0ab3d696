package dev.lockstep.reference;

import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.TensorLocation.Part;
import dev.lockstep.reference.TensorLocation.Quantity;
import dev.lockstep.reference.float64.Bounded;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out why a step differs, from the pattern of the numbers and from further steps that isolate a suspicion. */
final class Diagnosis {
    /** It is a power of two, so that a step which ignores the rate reads as exactly this many times the gradient. */
    private static final int RATE_DIVISOR = 16;

    private final ImplementationUnderTest tested;
    private final StepChecker.FailedStep failure;
    private final StepInput input;
    private final ExpectedStep expectedStep;
    private final TensorComparison first;

    private Diagnosis(ImplementationUnderTest tested, StepChecker.FailedStep failure) {
        this.tested = tested;
        this.failure = failure;
        input = failure.input();
        expectedStep = failure.expectedStep();
        first = failure.first();
    }

    static Mismatch of(ImplementationUnderTest tested, StepChecker.FailedStep failure) {
        TensorComparison first = failure.first();
        StepInput input = failure.input();
        TensorLocation place = first.place;
        Explanation explanation;
        if (place.part() == Part.OUTPUT && input.kind() != Kind.SHARED_CALL) {
            ForwardFaults.Located located = new ForwardFaults(tested, input, first).locate();
            place = new TensorLocation(located.layer(), place.part(), place.quantity());
            explanation = located.explanation();
        } else {
            explanation = new Diagnosis(tested, failure).find();
        }
        return new Mismatch(
                input.step(),
                input.kind(),
                place,
                first.deviation().wrong(),
                first.deviation().elements(),
                first.worst(),
                explanation.pattern(),
                explanation.cause(),
                explanation.cause().description());
    }

    private Explanation find() {
        if (first.place.quantity() == Quantity.INITIAL_VALUE) {
            return ErrorPatterns.find(first, input)
                    .filter(explanation -> explanation.cause() == Cause.TRANSPOSED)
                    .orElse(Explanation.counted(first, Cause.LAYOUT));
        }
        if (input.kind() == Kind.SHARED_CALL) {
            boolean rightAlone = StepChecker.firstDiffering(repeatUpdate()) == null;
            return Explanation.counted(first, rightAlone ? Cause.STALE_WITHIN_CALL : Cause.SETTER);
        }
        if (!ErrorPatterns.isFinite(first)) {
            return new Explanation("not finite", hasExtremeLogits() ? Cause.UNSTABLE_SOFTMAX : Cause.NOT_FINITE);
        }
        return first.place.quantity() == Quantity.GRADIENT ? inGradient() : inUpdate();
    }

    private Explanation inGradient() {
        if (settersFail()) {
            return Explanation.counted(first, Cause.SETTER);
        }
        if (changes(repeatGradient(ImplementationUnderTest.REVEALING_RATE))) {
            return Explanation.counted(first, Cause.STATE_CARRIED_OVER);
        }
        List<TensorComparison> atLowerRate = repeatGradient(ImplementationUnderTest.REVEALING_RATE / RATE_DIVISOR);
        boolean hidden =
                first.place.layer() < tested.setup.model().trainableLayers().size();
        if (changes(atLowerRate)) {
            double[] again = at(first.place, atLowerRate).actual;
            if (IntStream.range(first.from, first.to).allMatch(i -> again[i] == RATE_DIVISOR * first.actual[i])) {
                return new Explanation("the step is the same at any learning rate", Cause.RATE_IGNORED);
            }
            if (hidden) {
                return new Explanation("changes with the learning rate", Cause.UPDATED_TOO_EARLY);
            }
        }
        return ErrorPatterns.find(first, input).orElse(Explanation.counted(first, stage(hidden)));
    }

    /** A layer's weight and bias gradients come from one output gradient, which is right if only one of them is wrong. */
    private Cause stage(boolean hidden) {
        if (first.place.part() == Part.WEIGHT) {
            return Cause.WEIGHT_PRODUCT;
        }
        TensorComparison weights =
                at(new TensorLocation(first.place.layer(), Part.WEIGHT, Quantity.GRADIENT), failure.comparisons());
        if (!weights.differs() && IntStream.range(weights.from, weights.to).anyMatch(i -> weights.actual[i] != 0)) {
            return Cause.BIAS_SUM;
        }
        return hidden ? Cause.BACK_PROPAGATION : Cause.LOSS_DERIVATIVE;
    }

    private static TensorComparison at(TensorLocation place, List<TensorComparison> comparisons) {
        return comparisons.stream()
                .filter(comparison -> comparison.place.equals(place))
                .findFirst()
                .orElseThrow();
    }

    private Explanation inUpdate() {
        Optional<Cause> rule = new UpdateFaults(tested.setup.optimizer(), failure).find();
        Optional<Explanation> pattern = ErrorPatterns.find(first, input);
        if (rule.isPresent()) {
            Explanation described = pattern.orElse(Explanation.counted(first, rule.get()));
            return new Explanation(described.pattern(), rule.get());
        }
        if (tested.shows(tested.state()) && changes(repeatUpdate())) {
            return Explanation.counted(first, Cause.STATE_CARRIED_OVER);
        }
        return pattern.orElse(Explanation.counted(first, Cause.UNKNOWN));
    }

    /** Gradients are read after a call to {@code setParameters}, so a faulty setter can look like a wrong gradient. */
    private boolean settersFail() {
        tested.restore(input.before());
        return expectedStep
                .compareLogits(Quantity.PREDICTION, tested.predict(input.rows()))
                .differs();
    }

    private List<TensorComparison> repeatGradient(double rate) {
        return expectedStep.compareGradient(tested.gradient(input, rate), rate);
    }

    private List<TensorComparison> repeatUpdate() {
        tested.restore(input.before());
        ImplementationUnderTest.TrainResult outcome =
                tested.train(input.rows(), input.batchSize(), input.learningRate());
        List<TensorComparison> all = new ArrayList<>(StepChecker.compareUpdate(tested, expectedStep, outcome.after()));
        all.add(expectedStep.compareLogits(Quantity.LOGITS, outcome.logits()));
        return all;
    }

    /** Whether taking the step again gave other values, by more than the rounding of even a magnified result. */
    private boolean changes(List<TensorComparison> repeated) {
        TensorComparison again = at(first.place, repeated);
        return IntStream.range(first.from, first.to)
                .anyMatch(i -> Math.abs(again.actual[i] - first.actual[i])
                        > 2 * again.expected.error()[i] + 0.01 * Math.abs(first.actual[i]) + Bounded.UNDERFLOW);
    }

    private boolean hasExtremeLogits() {
        double overflow = Math.log(Float.MAX_VALUE);
        for (double logit : expectedStep.pass.logits().value()) {
            if (Math.abs(logit) > overflow - 8) {
                return true;
            }
        }
        return false;
    }
}
