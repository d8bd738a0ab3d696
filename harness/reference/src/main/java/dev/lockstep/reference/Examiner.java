package dev.lockstep.reference;

import dev.lockstep.reference.CheckedStep.Deviation;
import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.Place.Quantity;
import dev.lockstep.reference.Subject.Outcome;
import dev.lockstep.reference.Subject.State;
import dev.lockstep.reference.UpdateRule.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has the subject take single steps, compares each with the reference, and keeps the record. */
final class Examiner {
    /** A step in which something differed; {@code comparisons} holds all of its places, in the order computed. */
    record Failure(Probe probe, Expectation expectation, List<Comparison> comparisons, Comparison first) {}

    final List<CheckedStep> steps = new ArrayList<>();
    private final Subject subject;
    private final boolean alwaysReveal;
    private @Nullable Failure failure;
    private boolean outOfRange;
    private @Nullable Probe previous;
    private @Nullable Expectation previousExpectation;

    /** @param alwaysReveal false opens the trainer that reveals gradients only when the real step leaves a doubt */
    Examiner(Subject subject, boolean alwaysReveal) {
        this.subject = subject;
        this.alwaysReveal = alwaysReveal;
    }

    @Nullable
    Failure failure() {
        return failure;
    }

    boolean outOfRange() {
        return outOfRange;
    }

    boolean finished() {
        return failure != null || outOfRange;
    }

    /**
     * Compares one step, which the subject must stand just before.
     *
     * @return the subject's state after it
     */
    State examine(Probe probe) {
        Expectation expectation = new Expectation(subject.setup, probe, momentsBefore(probe));
        if (!expectation.inRange()) {
            outOfRange = true;
            return probe.before();
        }
        List<Comparison> all = new ArrayList<>();
        if (steps.isEmpty()) {
            all.addAll(misreportedParameters(probe.before()));
        }
        float[] predicted = subject.predict(probe.rows());
        Outcome outcome = subject.train(probe.rows(), probe.batchSize(), probe.learningRate());
        all.add(expectation.compareLogits(Quantity.LOGITS, outcome.logits()));
        all.add(expectation.compareLogits(Quantity.PREDICTION, predicted));
        List<Comparison> update = compareUpdate(subject, expectation, outcome.after());
        boolean doubt = update.isEmpty() || firstDiffering(update) != null;
        if ((alwaysReveal || doubt) && subject.revealsGradients()) {
            if (!alwaysReveal && previous != null) {
                // A fault that needs an earlier step to show must meet one on this trainer too.
                subject.gradient(previous, Subject.REVEALING_RATE);
            }
            double[] gradient = subject.gradient(probe, Subject.REVEALING_RATE);
            all.addAll(expectation.compareGradient(gradient, Subject.REVEALING_RATE));
        }
        all.addAll(update);
        conclude(probe, expectation, outcome.logits(), all);
        previous = probe;
        previousExpectation = expectation;
        return outcome.after();
    }

    /**
     * Takes two steps again in one call, as real training does, and judges the second.
     *
     * @return the subject's state after both
     */
    State examineInOneCall(Probe earlier, Probe later) {
        // Restoring rounds a trainer that keeps more than float32's digits, so the state between the two is read anew.
        subject.restore(earlier.before());
        State between = subject.train(earlier.rows(), earlier.batchSize(), earlier.learningRate())
                .after();
        Probe probe = new Probe(
                later.step(), Kind.SHARED_CALL, between, later.rows(), later.batchSize(), later.learningRate());
        Expectation expectation = previousExpectation != null && between.hasValuesOf(later.before())
                ? previousExpectation
                : new Expectation(subject.setup, probe, Moments.of(between.optimizer()));
        int[] rows = Arrays.copyOf(earlier.rows(), earlier.rows().length + later.rows().length);
        System.arraycopy(later.rows(), 0, rows, earlier.rows().length, later.rows().length);
        subject.restore(earlier.before());
        Outcome outcome = subject.train(rows, later.batchSize(), later.learningRate());
        int length = outcome.logits().length;
        float[] logits = Arrays.copyOfRange(
                outcome.logits(), length - expectation.pass.logits().length(), length);
        List<Comparison> all = new ArrayList<>();
        all.add(expectation.compareLogits(Quantity.LOGITS, logits));
        all.addAll(compareUpdate(subject, expectation, outcome.after()));
        conclude(probe, expectation, logits, all);
        return outcome.after();
    }

    static List<Comparison> compareUpdate(Subject subject, Expectation expectation, State after) {
        return expectation.compareUpdate(
                after.parameters(), subject.shows(after) ? Moments.of(after.optimizer()) : null);
    }

    static @Nullable Comparison firstDiffering(List<Comparison> comparisons) {
        for (Comparison comparison : comparisons) {
            if (comparison.differs()) {
                return comparison;
            }
        }
        return null;
    }

    /** Moments that the trainer hides are known only as far as the reference has followed every step. */
    private @Nullable Moments momentsBefore(Probe probe) {
        if (subject.shows(probe.before())) {
            return Moments.of(probe.before().optimizer());
        }
        boolean followed = previous != null && previous.step() == probe.step() - 1;
        return followed && previousExpectation != null ? previousExpectation.momentsAfter : null;
    }

    private List<Comparison> misreportedParameters(State given) {
        float[] reported = subject.state().parameters();
        if (Arrays.equals(reported, given.parameters())) {
            return List.of();
        }
        return Comparison.byLayer(
                subject.setup.network(),
                Quantity.INITIAL_VALUE,
                Bounded.exact(given.parameters()),
                Bounded.widen(reported));
    }

    private void conclude(Probe probe, Expectation expectation, float[] logits, List<Comparison> all) {
        List<Deviation> deviations = new ArrayList<>();
        for (Comparison comparison : all) {
            deviations.add(comparison.deviation());
        }
        steps.add(new CheckedStep(
                probe.step(),
                probe.kind(),
                probe.rows().length,
                expectation.loss(expectation.pass.logits().value()),
                expectation.loss(Bounded.widen(logits)),
                deviations));
        Comparison first = firstDiffering(all);
        if (first != null) {
            failure = new Failure(probe, expectation, all, first);
        }
    }
}
