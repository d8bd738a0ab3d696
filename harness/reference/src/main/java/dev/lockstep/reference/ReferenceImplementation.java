package dev.lockstep.reference;

import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.ReferenceModel;
import dev.lockstep.reference.float64.UpdateRule;
import dev.lockstep.reference.float64.UpdateRule.Moments;
import java.util.Arrays;
import java.util.Optional;

/** The float64 network as an implementation. It rounds to float32 only what it hands out, and it is slow. */
public final class ReferenceImplementation implements ModelImplementation {
    @Override
    public String name() {
        return "reference";
    }

    @Override
    public String library() {
        return "float64 loops";
    }

    @Override
    public Optional<String> unsupported(Model model, Optimizer optimizer) {
        return Optional.empty();
    }

    @Override
    public Trainer open(ModelSetup setup) {
        return new ReferenceTrainer(setup);
    }

    private static final class ReferenceTrainer implements Trainer {
        private final ModelSetup setup;
        private double[] parameters;
        private Moments moments;
        private long steps;

        ReferenceTrainer(ModelSetup setup) {
            this.setup = setup;
            parameters = Bounded.widen(setup.parameters());
            moments = Moments.of(OptimizerState.initial(setup.optimizer(), parameters.length));
        }

        @Override
        public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
            for (int from = 0; from < rows.length; from += batchSize) {
                int[] batch = Arrays.copyOfRange(rows, from, from + Math.min(batchSize, rows.length - from));
                ReferenceModel.Pass pass = new ReferenceModel(setup.model(), parameters, setup.data()).pass(batch);
                copy(pass.logits(), logits, from * setup.model().outputs());
                UpdateRule rule = new UpdateRule(setup.optimizer(), parameters, pass.gradient());
                moments = rule.moments(moments);
                double[] change = rule.change(moments, ++steps, learningRate, batch.length)
                        .value();
                for (int p = 0; p < parameters.length; p++) {
                    parameters[p] += change[p];
                }
            }
        }

        @Override
        public void predict(int[] rows, float[] logits) {
            copy(new ReferenceModel(setup.model(), parameters, setup.data()).logits(rows), logits, 0);
        }

        private static void copy(Bounded values, float[] target, int offset) {
            System.arraycopy(Bounded.narrow(values.value()), 0, target, offset, values.length());
        }

        @Override
        public float[] parameters() {
            return Bounded.narrow(parameters);
        }

        @Override
        public void setParameters(float[] parameters) {
            this.parameters = Bounded.widen(parameters);
        }

        @Override
        public OptimizerState optimizerState() {
            return new OptimizerState(
                    steps,
                    Bounded.narrow(moments.first().value()),
                    Bounded.narrow(moments.second().value()));
        }

        @Override
        public void setOptimizerState(OptimizerState state) {
            steps = state.steps();
            moments = Moments.of(state);
        }
    }
}
