package dev.lockstep.dl4j;

import java.util.Map;
import java.util.Objects;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.scalar.ScalarMultiplication;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.GradientUpdater;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.schedule.ISchedule;

/** {@code v = momentum*v + g; p -= lr*v}. DL4J has Nesterov's momentum only. */
final class MomentumSgd implements IUpdater {
    private static final long serialVersionUID = 1;
    private static final String VELOCITY = "V";

    private final double momentum;
    private double learningRate;

    MomentumSgd(double momentum, double learningRate) {
        this.momentum = momentum;
        this.learningRate = learningRate;
    }

    @Override
    public long stateSize(long parameters) {
        return parameters;
    }

    @Override
    public GradientUpdater<MomentumSgd> instantiate(INDArray view, boolean initialize) {
        return new Step(initialize ? view.assign(0) : view);
    }

    @Override
    public GradientUpdater<MomentumSgd> instantiate(Map<String, INDArray> state, boolean initialize) {
        return instantiate(Objects.requireNonNull(state.get(VELOCITY)), initialize);
    }

    @Override
    public double getLearningRate(int iteration, int epoch) {
        return learningRate;
    }

    @Override
    public boolean hasLearningRate() {
        return true;
    }

    @Override
    public void setLrAndSchedule(double rate, ISchedule schedule) {
        if (schedule != null) {
            throw new UnsupportedOperationException("The harness owns the schedule");
        }
        learningRate = rate;
    }

    @Override
    public MomentumSgd clone() {
        return new MomentumSgd(momentum, learningRate);
    }

    /** DL4J updates neighbouring parameters as one block where their updaters are equal. */
    @Override
    public boolean equals(Object other) {
        return other instanceof MomentumSgd that && momentum == that.momentum && learningRate == that.learningRate;
    }

    @Override
    public int hashCode() {
        return Double.hashCode(momentum);
    }

    private final class Step implements GradientUpdater<MomentumSgd> {
        private INDArray velocity;

        Step(INDArray velocity) {
            this.velocity = velocity;
        }

        /** Turns the gradient, in place, into what DL4J subtracts from the parameters. */
        @Override
        public void applyUpdater(INDArray gradient, int iteration, int epoch) {
            velocity.muli(momentum).addi(gradient);
            Nd4j.exec(new ScalarMultiplication(velocity, null, gradient, learningRate));
        }

        @Override
        public MomentumSgd getConfig() {
            return MomentumSgd.this;
        }

        @Override
        public Map<String, INDArray> getState() {
            return Map.of(VELOCITY, velocity);
        }

        @Override
        public void setState(Map<String, INDArray> state, boolean initialize) {
            velocity = Objects.requireNonNull(state.get(VELOCITY));
        }

        @Override
        public void setStateViewArray(INDArray view, long[] shape, char order, boolean initialize) {
            velocity = initialize ? view.assign(0) : view;
        }
    }
}
