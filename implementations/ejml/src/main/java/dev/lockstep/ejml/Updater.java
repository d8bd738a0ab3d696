package dev.lockstep.ejml;

import static dev.lockstep.api.Optimizer.Adam.BETA1;
import static dev.lockstep.api.Optimizer.Adam.BETA2;
import static dev.lockstep.api.Optimizer.Adam.EPSILON;

import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import java.util.List;
import java.util.Objects;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;

/** Moves variables along their gradients, and keeps the optimizer's state. */
final class Updater {
    private final Optimizer optimizer;
    private final List<FMatrixRMaj> firstMoments;
    private final List<FMatrixRMaj> secondMoments;
    private final FMatrixRMaj decayed = new FMatrixRMaj(1, 1);
    private long steps;

    Updater(Network network, Optimizer optimizer, OptimizerState state) {
        this.optimizer = optimizer;
        this.firstMoments = Tensors.split(network, state.firstMoment());
        this.secondMoments = Tensors.split(network, state.secondMoment());
        this.steps = state.steps();
    }

    OptimizerState state() {
        return new OptimizerState(steps, Tensors.join(firstMoments), Tensors.join(secondMoments));
    }

    void step(List<Node> variables, double learningRate) {
        steps++;
        for (int i = 0; i < variables.size(); i++) {
            FMatrixRMaj value = variables.get(i).value;
            FMatrixRMaj gradient = decay(value, Objects.requireNonNull(variables.get(i).gradient), learningRate);
            if (optimizer instanceof Optimizer.Sgd sgd) {
                if (sgd.momentum() != 0) {
                    FMatrixRMaj velocity = firstMoments.get(i);
                    gradient = CommonOps_FDRM.add((float) sgd.momentum(), velocity, gradient, velocity);
                }
                CommonOps_FDRM.addEquals(value, (float) -learningRate, gradient);
            } else {
                adam(value.data, gradient.data, firstMoments.get(i).data, secondMoments.get(i).data, learningRate);
            }
        }
    }

    /** Applies weight decay, to the value or to the gradient, and returns the gradient to go on with. */
    private FMatrixRMaj decay(FMatrixRMaj value, FMatrixRMaj gradient, double learningRate) {
        if (optimizer.weightDecay() == 0) {
            return gradient;
        }
        if (optimizer instanceof Optimizer.Adam adam && adam.decoupled()) {
            CommonOps_FDRM.scale((float) (1 - learningRate * adam.weightDecay()), value);
            return gradient;
        }
        return CommonOps_FDRM.add(gradient, (float) optimizer.weightDecay(), value, decayed);
    }

    private void adam(float[] value, float[] gradient, float[] m, float[] v, double learningRate) {
        float stepSize = (float) (learningRate / (1 - Math.pow(BETA1, (double) steps)));
        float rootCorrection = (float) Math.sqrt(1 - Math.pow(BETA2, (double) steps));
        for (int i = 0; i < value.length; i++) {
            m[i] = (float) BETA1 * m[i] + (float) (1 - BETA1) * gradient[i];
            v[i] = (float) BETA2 * v[i] + (float) (1 - BETA2) * gradient[i] * gradient[i];
            value[i] -= stepSize * m[i] / ((float) Math.sqrt(v[i]) / rootCorrection + (float) EPSILON);
        }
    }
}
