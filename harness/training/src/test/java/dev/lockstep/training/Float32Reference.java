package dev.lockstep.training;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import dev.lockstep.reference.ReferenceImplementation;

/** The reference, holding no more between calls than float32 does, as a real implementation would. */
final class Float32Reference implements Implementation {
    @Override
    public String name() {
        return "float32";
    }

    @Override
    public String library() {
        return "none";
    }

    @Override
    public Trainer open(Setup setup) {
        Trainer exact = new ReferenceImplementation().open(setup);
        return new Trainer() {
            @Override
            public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
                exact.train(rows, batchSize, learningRate, logits);
                setParameters(parameters());
                setOptimizerState(optimizerState());
            }

            @Override
            public void predict(int[] rows, float[] logits) {
                exact.predict(rows, logits);
            }

            @Override
            public float[] parameters() {
                return exact.parameters();
            }

            @Override
            public void setParameters(float[] parameters) {
                exact.setParameters(parameters);
            }

            @Override
            public OptimizerState optimizerState() {
                return exact.optimizerState();
            }

            @Override
            public void setOptimizerState(OptimizerState state) {
                exact.setOptimizerState(state);
            }
        };
    }
}
