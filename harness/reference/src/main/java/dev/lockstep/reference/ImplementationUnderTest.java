package dev.lockstep.reference;

import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The implementation under check, seen only through its trainers. */
final class ImplementationUnderTest implements AutoCloseable {
    /** Dividing by a power of two is exact, and a large rate keeps the gradient's digits through the subtraction. */
    static final double REVEALING_RATE = 0x1p16;

    record Snapshot(float[] parameters, OptimizerState optimizer) {
        boolean hasValuesOf(Snapshot other) {
            return Arrays.equals(parameters, other.parameters)
                    && Arrays.equals(optimizer.firstMoment(), other.optimizer.firstMoment())
                    && Arrays.equals(optimizer.secondMoment(), other.optimizer.secondMoment());
        }
    }

    /** What a call to {@code train} reported and left behind. */
    record TrainResult(float[] logits, Snapshot after) {}

    final ModelSetup setup;
    private final ModelImplementation implementation;
    private final Trainer trainer;
    private final OptimizerState initialState;
    private @Nullable Trainer plainTrainer;

    ImplementationUnderTest(ModelImplementation implementation, ModelSetup setup) {
        this.implementation = implementation;
        this.setup = setup;
        initialState = OptimizerState.initial(setup.optimizer(), setup.parameters().length);
        trainer = open(setup.optimizer());
    }

    Snapshot initialState() {
        return new Snapshot(setup.parameters(), initialState);
    }

    /** False if the optimizer has moments and the trainer does not hand them out. */
    boolean shows(Snapshot state) {
        return state.optimizer().firstMoment().length == initialState.firstMoment().length
                && state.optimizer().secondMoment().length == initialState.secondMoment().length;
    }

    Snapshot state() {
        OptimizerState reported = trainer.optimizerState();
        float[] none = new float[0];
        return new Snapshot(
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

    void restore(Snapshot state) {
        trainer.setParameters(state.parameters().clone());
        OptimizerState moments = state.optimizer();
        if (shows(state)) {
            trainer.setOptimizerState(new OptimizerState(
                    moments.steps(),
                    moments.firstMoment().clone(),
                    moments.secondMoment().clone()));
        }
    }

    TrainResult train(int[] rows, int batchSize, double learningRate) {
        float[] logits = unfilledLogits(rows);
        trainer.train(rows.clone(), batchSize, learningRate, logits);
        return new TrainResult(logits, state());
    }

    float[] predict(int[] rows) {
        float[] logits = unfilledLogits(rows);
        trainer.predict(rows.clone(), logits);
        return logits;
    }

    boolean revealsGradients() {
        return implementation.unsupported(setup.model(), Optimizer.Sgd.PLAIN).isEmpty();
    }

    /** Takes one plain SGD step on a second trainer, and reads the gradient off the parameters' change. */
    double[] gradient(StepInput input, double rate) {
        if (plainTrainer == null) {
            plainTrainer = open(Optimizer.Sgd.PLAIN);
        }
        float[] before = input.before().parameters();
        plainTrainer.setParameters(before.clone());
        plainTrainer.train(input.rows().clone(), input.batchSize(), rate, unfilledLogits(input.rows()));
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
                new ModelSetup(setup.model(), optimizer, setup.parameters().clone(), setup.data(), setup.threads()));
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
        float[] logits = new float[rows.length * setup.model().outputs()];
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
