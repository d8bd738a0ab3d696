package dev.lockstep.reference;

import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.Place.Part;
import dev.lockstep.reference.Place.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out why a step differs, from the pattern of the numbers and from further steps that isolate a suspicion. */
final class Diagnosis {
    /** A power of two, so that a step which ignores the rate reads as exactly this many times the gradient. */
    private static final int RATE_DIVISOR = 16;

    private final Subject subject;
    private final Examiner.Failure failure;
    private final Probe probe;
    private final Expectation expectation;
    private final Comparison first;

    private Diagnosis(Subject subject, Examiner.Failure failure) {
        this.subject = subject;
        this.failure = failure;
        probe = failure.probe();
        expectation = failure.expectation();
        first = failure.first();
    }

    static Mismatch of(Subject subject, Examiner.Failure failure) {
        Comparison first = failure.first();
        Probe probe = failure.probe();
        Place place = first.place;
        Finding finding;
        if (place.part() == Part.OUTPUT && probe.kind() != Kind.SHARED_CALL) {
            ForwardFaults.Located located = new ForwardFaults(subject, probe, first).locate();
            place = new Place(located.layer(), place.part(), place.quantity());
            finding = located.finding();
        } else {
            finding = new Diagnosis(subject, failure).find();
        }
        return new Mismatch(
                probe.step(),
                probe.kind(),
                place,
                first.deviation().wrong(),
                first.deviation().elements(),
                first.worst(),
                finding.pattern(),
                finding.cause(),
                finding.cause().description());
    }

    private Finding find() {
        if (first.place.quantity() == Quantity.INITIAL_VALUE) {
            return Patterns.find(first, probe)
                    .filter(finding -> finding.cause() == Cause.TRANSPOSED)
                    .orElse(Finding.counted(first, Cause.LAYOUT));
        }
        if (probe.kind() == Kind.SHARED_CALL) {
            boolean rightAlone = Examiner.firstDiffering(repeatUpdate()) == null;
            return Finding.counted(first, rightAlone ? Cause.STALE_WITHIN_CALL : Cause.SETTER);
        }
        if (!Patterns.isFinite(first)) {
            return new Finding("not finite", hasExtremeLogits() ? Cause.UNSTABLE_SOFTMAX : Cause.NOT_FINITE);
        }
        return first.place.quantity() == Quantity.GRADIENT ? inGradient() : inUpdate();
    }

    private Finding inGradient() {
        if (settersFail()) {
            return Finding.counted(first, Cause.SETTER);
        }
        if (changes(repeatGradient(Subject.REVEALING_RATE))) {
            return Finding.counted(first, Cause.STATE_CARRIED_OVER);
        }
        List<Comparison> atLowerRate = repeatGradient(Subject.REVEALING_RATE / RATE_DIVISOR);
        boolean hidden = first.place.layer() < subject.setup.network().layers();
        if (changes(atLowerRate)) {
            double[] again = at(first.place, atLowerRate).actual;
            if (IntStream.range(first.from, first.to).allMatch(i -> again[i] == RATE_DIVISOR * first.actual[i])) {
                return new Finding("the step is the same at any learning rate", Cause.RATE_IGNORED);
            }
            if (hidden) {
                return new Finding("changes with the learning rate", Cause.UPDATED_TOO_EARLY);
            }
        }
        return Patterns.find(first, probe).orElse(Finding.counted(first, stage(hidden)));
    }

    /** A layer's two gradients come from one error, so where only one of them is wrong, that error is right. */
    private Cause stage(boolean hidden) {
        if (first.place.part() == Part.WEIGHT) {
            return Cause.WEIGHT_PRODUCT;
        }
        Comparison weights = at(new Place(first.place.layer(), Part.WEIGHT, Quantity.GRADIENT), failure.comparisons());
        if (!weights.differs() && IntStream.range(weights.from, weights.to).anyMatch(i -> weights.actual[i] != 0)) {
            return Cause.BIAS_SUM;
        }
        return hidden ? Cause.BACK_PROPAGATION : Cause.LOSS_DERIVATIVE;
    }

    private static Comparison at(Place place, List<Comparison> comparisons) {
        return comparisons.stream()
                .filter(comparison -> comparison.place.equals(place))
                .findFirst()
                .orElseThrow();
    }

    private Finding inUpdate() {
        Optional<Cause> rule = new UpdateFaults(subject.setup.optimizer(), failure).find();
        Optional<Finding> pattern = Patterns.find(first, probe);
        if (rule.isPresent()) {
            Finding described = pattern.orElse(Finding.counted(first, rule.get()));
            return new Finding(described.pattern(), rule.get());
        }
        if (subject.shows(subject.state()) && changes(repeatUpdate())) {
            return Finding.counted(first, Cause.STATE_CARRIED_OVER);
        }
        return pattern.orElse(Finding.counted(first, Cause.UNKNOWN));
    }

    /** Gradients are read after {@code setParameters}, which the real step does not need. */
    private boolean settersFail() {
        subject.restore(probe.before());
        return expectation
                .compareLogits(Quantity.PREDICTION, subject.predict(probe.rows()))
                .differs();
    }

    private List<Comparison> repeatGradient(double rate) {
        return expectation.compareGradient(subject.gradient(probe, rate), rate);
    }

    private List<Comparison> repeatUpdate() {
        subject.restore(probe.before());
        Subject.Outcome outcome = subject.train(probe.rows(), probe.batchSize(), probe.learningRate());
        List<Comparison> all = new ArrayList<>(Examiner.compareUpdate(subject, expectation, outcome.after()));
        all.add(expectation.compareLogits(Quantity.LOGITS, outcome.logits()));
        return all;
    }

    /** Whether taking the step again gave other values, by more than the rounding of even a magnified result. */
    private boolean changes(List<Comparison> repeated) {
        Comparison again = at(first.place, repeated);
        return IntStream.range(first.from, first.to)
                .anyMatch(i -> Math.abs(again.actual[i] - first.actual[i])
                        > 2 * again.expected.error()[i] + 0.01 * Math.abs(first.actual[i]) + Bounded.UNDERFLOW);
    }

    private boolean hasExtremeLogits() {
        double overflow = Math.log(Float.MAX_VALUE);
        for (double logit : expectation.pass.logits().value()) {
            if (Math.abs(logit) > overflow - 8) {
                return true;
            }
        }
        return false;
    }
}
