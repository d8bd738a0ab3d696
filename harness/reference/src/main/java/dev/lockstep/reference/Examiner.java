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
    private final boolean thorough;
    private @Nullable Failure failure;
    private boolean outOfRange;
    private @Nullable Probe previous;
    private @Nullable Expectation previousExpectation;

    /** @param thorough false predicts only once, and reveals gradients only when the real step leaves a doubt */
    Examiner(Subject subject, boolean thorough) {
        this.subject = subject;
        this.thorough = thorough;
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

    /** To be called when the subject has done anything but the examined steps, one after another. */
    void loseTrack() {
        previousExpectation = null;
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
        float[] predicted = thorough || steps.isEmpty() ? subject.predict(probe.rows()) : null;
        Outcome outcome = subject.train(probe.rows(), probe.batchSize(), probe.learningRate());
        all.add(expectation.compareLogits(Quantity.LOGITS, outcome.logits()));
        if (predicted != null) {
            all.add(expectation.compareLogits(Quantity.PREDICTION, predicted));
        }
        List<Comparison> update = compareUpdate(subject, expectation, outcome.after());
        boolean doubt = update.isEmpty() || firstDiffering(update) != null;
        if ((thorough || doubt) && subject.revealsGradients()) {
            if (!thorough && previous != null) {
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
     * Takes the steps that were examined last again in one call, as real training does, and judges the last of them.
     *
     * @return the subject's state after all
     */
    State examineInOneCall(List<Probe> stretch) {
        Probe first = stretch.get(0);
        Probe last = stretch.getLast();
        State beforeLast = last.before();
        if (first.step() > 1) {
            // Restoring rounds a trainer that keeps more digits than float32, which shifts all that follows.
            subject.restore(first.before());
            for (Probe earlier : stretch.subList(0, stretch.size() - 1)) {
                beforeLast = subject.train(earlier.rows(), earlier.batchSize(), earlier.learningRate())
                        .after();
            }
        }
        Probe probe = new Probe(
                last.step(), Kind.SHARED_CALL, beforeLast, last.rows(), last.batchSize(), last.learningRate());
        Expectation expectation = previousExpectation != null && beforeLast.hasValuesOf(last.before())
                ? previousExpectation
                : new Expectation(subject.setup, probe, Moments.of(beforeLast.optimizer()));
        int[] rows = new int[0];
        for (Probe step : stretch) {
            rows = Arrays.copyOf(rows, rows.length + step.rows().length);
            System.arraycopy(step.rows(), 0, rows, rows.length - step.rows().length, step.rows().length);
        }
        subject.restore(first.before());
        Outcome outcome = subject.train(rows, last.batchSize(), last.learningRate());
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
        return previousExpectation == null ? null : previousExpectation.momentsAfter;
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
