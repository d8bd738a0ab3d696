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
        Optional<Finding> pattern = Patterns.find(first, probe);
        boolean hidden = first.place.layer() < subject.setup.network().layers();
        if (hidden && changes(repeatGradient(Subject.REVEALING_RATE / 16))) {
            return new Finding("changes with the learning rate", Cause.UPDATED_TOO_EARLY);
        }
        // A layer's bias gradient is its error alone and is compared first, so a weight's fault lies after that.
        Cause stage = first.place.part() == Part.WEIGHT
                ? Cause.WEIGHT_PRODUCT
                : hidden ? Cause.BACK_PROPAGATION : Cause.LOSS_DERIVATIVE;
        return pattern.orElse(Finding.counted(first, stage));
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
        Comparison again = repeated.stream()
                .filter(comparison -> comparison.place.equals(first.place))
                .findFirst()
                .orElseThrow();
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
