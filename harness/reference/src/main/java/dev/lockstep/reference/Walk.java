package dev.lockstep.reference;

import dev.lockstep.api.Network;
import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.Subject.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Leads the subject through a training and picks the steps to examine. Each is judged from the subject's own
 * parameters, so the drift between correct float32 runs never enters a comparison.
 */
final class Walk {
    private static final int FIRST_STEPS = 3;
    private static final int MOST_SAMPLES = 8;
    /** Rows times parameters that the reference may spend on sampled steps: a few seconds. */
    private static final double SAMPLING_BUDGET = 2e9;

    private static final int LARGE_LOGIT_ROWS = 3;
    /** The exponential of this overflows even float64. */
    private static final float LARGE_BIAS = 800;
    /** Leaves the other classes a probability far below any level at which a library clips. */
    private static final float LEADING_BIAS = 860;

    private final Subject subject;
    private final Examiner examiner;
    private final TrainingPlan plan;
    private final NavigableSet<Long> chosen = new TreeSet<>();
    private State state;
    private int stepsPerEpoch;
    private long stepsTaken;
    private boolean advancing;

    Walk(Subject subject, Examiner examiner, TrainingPlan plan) {
        this.subject = subject;
        this.examiner = examiner;
        this.plan = plan;
        state = subject.initialState();
    }

    long stepsTaken() {
        return stepsTaken;
    }

    /** Where the subject is, such as "in step 3". */
    String position() {
        return (advancing ? "after step " : "in step ") + stepsTaken;
    }

    long totalSteps() {
        return (long) stepsPerEpoch * plan.epochs();
    }

    void run() {
        for (int epoch = 0; epoch < plan.epochs() && !examiner.finished(); epoch++) {
            int[] order = plan.order().apply(epoch);
            double rate = plan.learningRate().applyAsDouble(epoch);
            if (epoch == 0) {
                choose(order.length);
            }
            runEpoch(order, rate);
            if (epoch == 0 && !examiner.finished()) {
                examineLargeLogits(order, rate);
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
        double stepCost = (double) Math.min(rows, plan.batchSize()) * state.parameters().length;
        int samples = (int) Math.max(1, Math.min(MOST_SAMPLES, SAMPLING_BUDGET / stepCost));
        for (int sample = 1; sample <= samples; sample++) {
            chosen.add(totalSteps() * sample / samples);
        }
        chosen.add(Long.MAX_VALUE);
    }

    private void runEpoch(int[] order, double rate) {
        long start = stepsTaken;
        List<Probe> stretch = new ArrayList<>();
        while (stepsTaken < start + stepsPerEpoch && !examiner.finished()) {
            int batch = (int) (stepsTaken - start);
            long nextChosen = chosen.tailSet(stepsTaken + 1).first();
            int unexamined = (int) Math.min(nextChosen - 1 - stepsTaken, stepsPerEpoch - batch);
            advancing = unexamined > 0;
            if (advancing) {
                advance(order, batch, unexamined, rate);
            } else {
                examine(rows(order, batch, 1), rate, stretch);
            }
        }
    }

    /** @param stretch the steps just before, as far as they were examined in this epoch */
    private void examine(int[] rows, double rate, List<Probe> stretch) {
        Kind kind = rows.length < plan.batchSize() ? Kind.SHORT_BATCH : Kind.WHOLE_BATCH;
        Probe probe = new Probe(++stepsTaken, kind, state, rows, plan.batchSize(), rate);
        state = examiner.examine(probe);
        stretch.add(probe);
        if (stretch.size() > 1 && !examiner.finished() && subject.shows(state)) {
            state = examiner.examineInOneCall(stretch);
        }
        if (stretch.size() == FIRST_STEPS || !chosen.contains(stepsTaken + 1)) {
            stretch.clear();
        }
    }

    /** Trains on unexamined batches. Where that ends in NaN, it goes back and chooses the step that first gave one. */
    private void advance(int[] order, int batch, int batches, double rate) {
        examiner.loseTrack();
        State after = subject.train(rows(order, batch, batches), plan.batchSize(), rate)
                .after();
        if (isFinite(after)) {
            state = after;
            stepsTaken += batches;
            return;
        }
        subject.restore(state);
        chosen.add(stepsTaken + (batches + 1) / 2);
    }

    private void examineLargeLogits(int[] order, double rate) {
        Network network = subject.setup.network();
        State initial = subject.initialState();
        float[] parameters = initial.parameters().clone();
        int biases = network.biasOffset(network.layers() - 1);
        Arrays.fill(parameters, biases, parameters.length, LARGE_BIAS);
        parameters[biases] = LEADING_BIAS;
        int[] rows = Arrays.copyOf(order, Math.min(order.length, Math.min(plan.batchSize(), LARGE_LOGIT_ROWS)));
        // A row of the leading class has no gradient to speak of, so another class leads.
        if (network.outputs() > 1 && subject.setup.data().labels()[rows[0]] == 0) {
            parameters[biases] = LARGE_BIAS;
            parameters[biases + 1] = LEADING_BIAS;
        }
        State start = new State(parameters, subject.shows(state) ? initial.optimizer() : state.optimizer());
        subject.restore(start);
        examiner.loseTrack();
        examiner.examine(new Probe(1, Kind.LARGE_LOGITS, start, rows, rows.length, rate));
        subject.restore(state);
    }

    private int[] rows(int[] order, int batch, int batches) {
        long end = (long) (batch + batches) * plan.batchSize();
        return Arrays.copyOfRange(order, batch * plan.batchSize(), (int) Math.min(end, order.length));
    }

    private static boolean isFinite(State state) {
        for (float parameter : state.parameters()) {
            if (!Float.isFinite(parameter)) {
                return false;
            }
        }
        return true;
    }
}
