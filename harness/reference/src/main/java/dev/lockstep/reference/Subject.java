package dev.lockstep.reference;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The implementation under check, seen only through its trainers. */
final class Subject implements AutoCloseable {
    /** A power of two, so dividing by it is exact, and large, so the gradient's digits outlive the subtraction. */
    static final double REVEALING_RATE = 0x1p16;

    record State(float[] parameters, OptimizerState optimizer) {
        boolean hasValuesOf(State other) {
            return Arrays.equals(parameters, other.parameters)
                    && Arrays.equals(optimizer.firstMoment(), other.optimizer.firstMoment())
                    && Arrays.equals(optimizer.secondMoment(), other.optimizer.secondMoment());
        }
    }

    /** What a call to {@code train} reported and left behind. */
    record Outcome(float[] logits, State after) {}

    final Setup setup;
    private final Implementation implementation;
    private final Trainer trainer;
    private final OptimizerState initialState;
    private @Nullable Trainer plainTrainer;

    Subject(Implementation implementation, Setup setup) {
        this.implementation = implementation;
        this.setup = setup;
        initialState = OptimizerState.initial(setup.optimizer(), setup.parameters().length);
        trainer = open(setup.optimizer());
    }

    State initialState() {
        return new State(setup.parameters(), initialState);
    }

    /** False if the optimizer has moments and the trainer does not hand them out. */
    boolean shows(State state) {
        return state.optimizer().firstMoment().length == initialState.firstMoment().length
                && state.optimizer().secondMoment().length == initialState.secondMoment().length;
    }

    State state() {
        OptimizerState reported = trainer.optimizerState();
        float[] none = new float[0];
        return new State(
                parametersOf(trainer),
                new OptimizerState(
                        reported.steps(),
                        initialState.firstMoment().length == 0
                                ? none
                                : reported.firstMoment().clone(),
                        initialState.secondMoment().length == 0
                                ? none
                                : reported.secondMoment().clone()));
    }

    void restore(State state) {
        trainer.setParameters(state.parameters().clone());
        OptimizerState moments = state.optimizer();
        if (shows(state)) {
            trainer.setOptimizerState(new OptimizerState(
                    moments.steps(),
                    moments.firstMoment().clone(),
                    moments.secondMoment().clone()));
        }
    }

    Outcome train(int[] rows, int batchSize, double learningRate) {
        float[] logits = unfilledLogits(rows);
        trainer.train(rows.clone(), batchSize, learningRate, logits);
        return new Outcome(logits, state());
    }

    float[] predict(int[] rows) {
        float[] logits = unfilledLogits(rows);
        trainer.predict(rows.clone(), logits);
        return logits;
    }

    boolean revealsGradients() {
        return implementation.unsupported(setup.network(), Optimizer.Sgd.PLAIN).isEmpty();
    }

    /** Takes one plain SGD step on a second trainer, and reads the gradient off the parameters' change. */
    double[] gradient(Probe probe, double rate) {
        if (plainTrainer == null) {
            plainTrainer = open(Optimizer.Sgd.PLAIN);
        }
        float[] before = probe.before().parameters();
        plainTrainer.setParameters(before.clone());
        plainTrainer.train(probe.rows().clone(), probe.batchSize(), rate, unfilledLogits(probe.rows()));
        return difference(parametersOf(plainTrainer), before, -1 / rate);
    }

    static double[] difference(float[] after, float[] before, double scale) {
        double[] difference = new double[after.length];
        for (int p = 0; p < difference.length; p++) {
            difference[p] = ((double) after[p] - before[p]) * scale + 0.0;
        }
        return difference;
    }

    private Trainer open(Optimizer optimizer) {
        return implementation.open(
                new Setup(setup.network(), optimizer, setup.parameters().clone(), setup.data(), setup.threads()));
    }

    private float[] parametersOf(Trainer source) {
        float[] parameters = source.parameters().clone();
        if (parameters.length != setup.parameters().length) {
            throw new IllegalStateException(
                    "parameters() gave " + parameters.length + " values for a network of " + setup.parameters().length);
        }
        return parameters;
    }

    private float[] unfilledLogits(int[] rows) {
        float[] logits = new float[rows.length * setup.network().outputs()];
        Arrays.fill(logits, Float.NaN);
        return logits;
    }

    @Override
    public void close() {
        try (trainer) {
            if (plainTrainer != null) {
                plainTrainer.close();
            }
        }
    }
}
