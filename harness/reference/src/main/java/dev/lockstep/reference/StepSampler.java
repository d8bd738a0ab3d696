package dev.lockstep.reference;

import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.ImplementationUnderTest.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Trains the implementation and chooses the steps to check. Each step is judged from the implementation's own
 * parameters, so the drift between correct float32 runs never enters a comparison.
 */
final class StepSampler {
    private static final int FIRST_STEPS = 3;
    private static final int MOST_SAMPLES = 8;
    /** The multiply-adds of the forward passes of all sampled steps, which cost the reference a few seconds. */
    private static final double SAMPLING_BUDGET = 2e9;

    private static final int LARGE_LOGIT_ROWS = 3;
    /** The exponential of this overflows even float64. */
    private static final float LARGE_BIAS = 800;
    /** This leaves the other classes a probability far below any level at which a library clips. */
    private static final float LEADING_BIAS = 860;

    private final ImplementationUnderTest tested;
    private final StepChecker checker;
    private final TrainingPlan plan;
    private final NavigableSet<Long> chosen = new TreeSet<>();
    private Snapshot state;
    private int stepsPerEpoch;
    private long stepsTaken;
    private boolean advancing;

    StepSampler(ImplementationUnderTest tested, StepChecker checker, TrainingPlan plan) {
        this.tested = tested;
        this.checker = checker;
        this.plan = plan;
        state = tested.initialState();
    }

    long stepsTaken() {
        return stepsTaken;
    }

    /** Where the implementation is, such as "in step 3". */
    String position() {
        return (advancing ? "after step " : "in step ") + stepsTaken;
    }

    long totalSteps() {
        return (long) stepsPerEpoch * plan.epochs();
    }

    void run() {
        for (int epoch = 0; epoch < plan.epochs() && !checker.finished(); epoch++) {
            int[] order = plan.order().apply(epoch);
            double rate = plan.learningRate().applyAsDouble(epoch);
            if (epoch == 0) {
                choose(order.length);
            }
            runEpoch(order, rate);
            if (epoch == 0 && !checker.finished()) {
                checkLargeLogits(order, rate);
            }
        }
    }

    private void choose(int rows) {
        stepsPerEpoch = (rows - 1) / plan.batchSize() + 1;
        for (long step = 1; step <= FIRST_STEPS; step++) {
            chosen.add(step);
        }
        chosen.add(stepsPerEpoch - 1L);
        chosen.add((long) stepsPerEpoch);
        double stepCost =
                (double) Math.min(rows, plan.batchSize()) * tested.setup.model().multiplyAdds();
        int samples = (int) Math.max(1, Math.min(MOST_SAMPLES, SAMPLING_BUDGET / stepCost));
        for (int sample = 1; sample <= samples; sample++) {
            chosen.add(totalSteps() * sample / samples);
        }
        chosen.add(Long.MAX_VALUE);
    }

    private void runEpoch(int[] order, double rate) {
        long start = stepsTaken;
        List<StepInput> stretch = new ArrayList<>();
        while (stepsTaken < start + stepsPerEpoch && !checker.finished()) {
            int batch = (int) (stepsTaken - start);
            long nextChosen = chosen.tailSet(stepsTaken + 1).first();
            int unchecked = (int) Math.min(nextChosen - 1 - stepsTaken, stepsPerEpoch - batch);
            advancing = unchecked > 0;
            if (advancing) {
                advance(order, batch, unchecked, rate);
            } else {
                check(rows(order, batch, 1), rate, stretch);
            }
        }
    }

    /** @param stretch the steps just before, as far as they were checked in this epoch */
    private void check(int[] rows, double rate, List<StepInput> stretch) {
        Kind kind = rows.length < plan.batchSize() ? Kind.SHORT_BATCH : Kind.WHOLE_BATCH;
        StepInput input = new StepInput(++stepsTaken, kind, state, rows, plan.batchSize(), rate);
        state = checker.check(input);
        stretch.add(input);
        if (stretch.size() > 1 && !checker.finished() && tested.shows(state)) {
            state = checker.checkInOneCall(stretch);
        }
        if (stretch.size() == FIRST_STEPS || !chosen.contains(stepsTaken + 1)) {
            stretch.clear();
        }
    }

    /** Trains on unchecked batches. Where that ends in NaN, it goes back and chooses the step that first gave one. */
    private void advance(int[] order, int batch, int batches, double rate) {
        checker.forgetPreviousStep();
        Snapshot after = tested.train(rows(order, batch, batches), plan.batchSize(), rate)
                .after();
        if (isFinite(after)) {
            state = after;
            stepsTaken += batches;
            return;
        }
        tested.restore(state);
        chosen.add(stepsTaken + (batches + 1) / 2);
    }

    private void checkLargeLogits(int[] order, double rate) {
        Model model = tested.setup.model();
        Snapshot initial = tested.initialState();
        float[] parameters = initial.parameters().clone();
        Tensor outputBias = model.layers().getLast().bias();
        int biases = outputBias.offset();
        Arrays.fill(parameters, biases, outputBias.end(), LARGE_BIAS);
        parameters[biases] = LEADING_BIAS;
        int[] rows = Arrays.copyOf(order, Math.min(order.length, Math.min(plan.batchSize(), LARGE_LOGIT_ROWS)));
        // A row of the class with the largest bias has almost no gradient, so another class gets that bias.
        if (model.outputs() > 1 && tested.setup.data().labels()[rows[0]] == 0) {
            parameters[biases] = LARGE_BIAS;
            parameters[biases + 1] = LEADING_BIAS;
        }
        Snapshot start = new Snapshot(parameters, tested.shows(state) ? initial.optimizer() : state.optimizer());
        tested.restore(start);
        checker.forgetPreviousStep();
        checker.check(new StepInput(1, Kind.LARGE_LOGITS, start, rows, rows.length, rate));
        tested.restore(state);
    }

    private int[] rows(int[] order, int batch, int batches) {
        long end = (long) (batch + batches) * plan.batchSize();
        return Arrays.copyOfRange(order, batch * plan.batchSize(), (int) Math.min(end, order.length));
    }

    private static boolean isFinite(Snapshot state) {
        for (float parameter : state.parameters()) {
            if (!Float.isFinite(parameter)) {
                return false;
            }
        }
        return true;
    }
}
