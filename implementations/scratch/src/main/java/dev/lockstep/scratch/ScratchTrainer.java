package dev.lockstep.scratch;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Arrays;

final class ScratchTrainer implements Trainer {
    private final Network network;
    private final Optimizer optimizer;
    private final Dataset data;
    private final float[][] values;
    private final float[][] deltas;
    private final float[] gradient;
    private float[] parameters;
    private float[] first = new float[0];
    private float[] second = new float[0];
    private long steps;

    ScratchTrainer(Setup setup) {
        network = setup.network();
        optimizer = setup.optimizer();
        data = setup.data();
        parameters = setup.parameters().clone();
        gradient = new float[parameters.length];
        values = network.widths().stream().map(float[]::new).toArray(float[][]::new);
        deltas = network.widths().stream().map(float[]::new).toArray(float[][]::new);
        setOptimizerState(OptimizerState.initial(optimizer, parameters.length));
    }

    @Override
    public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
        for (int from = 0; from < rows.length; from += batchSize) {
            int count = Math.min(batchSize, rows.length - from);
            Arrays.fill(gradient, 0);
            for (int r = from; r < from + count; r++) {
                forward(rows[r], logits, r);
                backward(data.labels()[rows[r]], count);
            }
            update((float) learningRate);
        }
    }

    @Override
    public void predict(int[] rows, float[] logits) {
        for (int r = 0; r < rows.length; r++) {
            forward(rows[r], logits, r);
        }
    }

    private void forward(int row, float[] logits, int position) {
        System.arraycopy(data.features(), row * data.width(), values[0], 0, data.width());
        for (int l = 0; l < network.layers(); l++) {
            float[] x = values[l];
            int weights = network.weightOffset(l);
            int biases = network.biasOffset(l);
            for (int o = 0; o < values[l + 1].length; o++) {
                float z = parameters[biases + o];
                for (int i = 0; i < x.length; i++) {
                    z += x[i] * parameters[weights + o * x.length + i];
                }
                values[l + 1][o] = l == network.layers() - 1
                        ? z
                        : switch (network.activation()) {
                            case RELU -> Math.max(z, 0);
                            case SIGMOID -> (float) (1 / (1 + StrictMath.exp(-z)));
                            case TANH -> (float) StrictMath.tanh(z);
                        };
            }
        }
        System.arraycopy(values[network.layers()], 0, logits, position * network.outputs(), network.outputs());
    }

    private void backward(int label, int count) {
        float[] z = values[network.layers()];
        float[] top = deltas[network.layers()];
        if (network.loss() == Loss.PERCEPTRON) {
            float y = 2 * label - 1;
            top[0] = y * z[0] <= 0 ? -y / count : 0;
        } else {
            double max = z[0];
            for (float logit : z) {
                max = Math.max(max, logit);
            }
            double sum = 0;
            for (float logit : z) {
                sum += StrictMath.exp(logit - max);
            }
            for (int o = 0; o < z.length; o++) {
                top[o] = (float) ((StrictMath.exp(z[o] - max) / sum - (o == label ? 1 : 0)) / count);
            }
        }
        for (int l = network.layers() - 1; l >= 0; l--) {
            float[] x = values[l];
            float[] below = deltas[l];
            int weights = network.weightOffset(l);
            int biases = network.biasOffset(l);
            Arrays.fill(below, 0);
            for (int o = 0; o < deltas[l + 1].length; o++) {
                float delta = deltas[l + 1][o];
                gradient[biases + o] += delta;
                for (int i = 0; i < x.length; i++) {
                    gradient[weights + o * x.length + i] += delta * x[i];
                }
                for (int i = 0; l > 0 && i < x.length; i++) {
                    below[i] += delta * parameters[weights + o * x.length + i];
                }
            }
            for (int i = 0; l > 0 && i < x.length; i++) {
                below[i] *= switch (network.activation()) {
                    case RELU -> x[i] > 0 ? 1 : 0;
                    case SIGMOID -> x[i] * (1 - x[i]);
                    case TANH -> 1 - x[i] * x[i];
                };
            }
        }
    }

    private void update(float rate) {
        steps++;
        float decay = (float) optimizer.weightDecay();
        double firstBias = 1 - StrictMath.pow(Optimizer.Adam.BETA1, (double) steps);
        double secondBias = 1 - StrictMath.pow(Optimizer.Adam.BETA2, (double) steps);
        for (int p = 0; p < parameters.length; p++) {
            float g = gradient[p] + decay * parameters[p];
            if (optimizer instanceof Optimizer.Adam adam) {
                if (adam.decoupled()) {
                    g = gradient[p];
                    parameters[p] *= 1 - rate * decay;
                }
                first[p] = 0.9f * first[p] + 0.1f * g;
                second[p] = 0.999f * second[p] + 0.001f * g * g;
                g = (float) (first[p] / firstBias / (Math.sqrt(second[p] / secondBias) + Optimizer.Adam.EPSILON));
            } else if (optimizer instanceof Optimizer.Sgd sgd && sgd.momentum() != 0) {
                first[p] = (float) sgd.momentum() * first[p] + g;
                g = first[p];
            }
            parameters[p] -= rate * g;
        }
    }

    @Override
    public float[] parameters() {
        return parameters.clone();
    }

    @Override
    public void setParameters(float[] parameters) {
        this.parameters = parameters.clone();
    }

    @Override
    public OptimizerState optimizerState() {
        return new OptimizerState(steps, first.clone(), second.clone());
    }

    @Override
    public void setOptimizerState(OptimizerState state) {
        steps = state.steps();
        first = state.firstMoment().clone();
        second = state.secondMoment().clone();
    }

    @Override
    public String codePath() {
        return "scalar";
    }
}
