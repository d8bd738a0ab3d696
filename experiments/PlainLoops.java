package dev.lockstep.example;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Arrays;
import java.util.Optional;

/** A multilayer perceptron in plain loops, as a Lockstep plug-in. Break a line, and `lockstep check` finds it. */
public final class PlainLoops implements Implementation {
    @Override
    public String name() {
        return "plain-loops";
    }

    @Override
    public String library() {
        return "none";
    }

    @Override
    public Optional<String> unsupported(Network network, Optimizer optimizer) {
        return network.loss() == Loss.CROSS_ENTROPY && optimizer.equals(Optimizer.Sgd.PLAIN)
                ? Optional.empty()
                : Optional.of("only cross-entropy with plain SGD is implemented");
    }

    @Override
    public Trainer open(Setup setup) {
        Trainer trainer = new Mlp(setup.network(), setup.data());
        trainer.setParameters(setup.parameters());
        return trainer;
    }

    /** {@code z = x W^T + b}, with the gradients summed over the rows since the last update. */
    private static final class Layer {
        final double[][] weights;
        final double[] bias;
        final double[][] weightGradient;
        final double[] biasGradient;

        Layer(int inputs, int outputs) {
            weights = new double[outputs][inputs];
            bias = new double[outputs];
            weightGradient = new double[outputs][inputs];
            biasGradient = new double[outputs];
        }

        double[] forward(double[] x) {
            double[] z = bias.clone();
            for (int out = 0; out < z.length; out++) {
                for (int in = 0; in < x.length; in++) {
                    z[out] += weights[out][in] * x[in];
                }
            }
            return z;
        }

        /** Takes the loss's gradient in z, and returns its gradient in x. */
        double[] backward(double[] x, double[] dz) {
            double[] dx = new double[x.length];
            for (int out = 0; out < dz.length; out++) {
                biasGradient[out] += dz[out];
                for (int in = 0; in < x.length; in++) {
                    weightGradient[out][in] += dz[out] * x[in];
                    dx[in] += dz[out] * weights[out][in];
                }
            }
            return dx;
        }

        void update(double learningRate, int rows) {
            for (int out = 0; out < bias.length; out++) {
                for (int in = 0; in < weights[out].length; in++) {
                    weights[out][in] -= learningRate * weightGradient[out][in] / rows;
                }
                bias[out] -= learningRate * biasGradient[out] / rows;
                Arrays.fill(weightGradient[out], 0);
                biasGradient[out] = 0;
            }
        }
    }

    private static final class Mlp implements Trainer {
        private final Network network;
        private final Dataset data;
        private final Layer[] layers;

        Mlp(Network network, Dataset data) {
            this.network = network;
            this.data = data;
            layers = new Layer[network.layers()];
            Arrays.setAll(layers, l -> new Layer(network.fanIn(l), network.fanOut(l)));
        }

        @Override
        public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
            for (int first = 0; first < rows.length; first += batchSize) {
                int size = Math.min(batchSize, rows.length - first);
                for (int i = first; i < first + size; i++) {
                    double[][] values = forward(rows[i]);
                    copy(values[layers.length], logits, i * network.outputs());
                    backward(values, data.labels()[rows[i]]);
                }
                for (Layer layer : layers) {
                    layer.update(learningRate, size);
                }
            }
        }

        @Override
        public void predict(int[] rows, float[] logits) {
            for (int i = 0; i < rows.length; i++) {
                copy(forward(rows[i])[layers.length], logits, i * network.outputs());
            }
        }

        /** Returns each layer's input, and then the logits. */
        private double[][] forward(int row) {
            double[][] values = new double[layers.length + 1][];
            values[0] = new double[data.width()];
            Arrays.setAll(values[0], in -> data.features()[row * data.width() + in]);
            for (int l = 0; l < layers.length; l++) {
                double[] z = layers[l].forward(values[l]);
                if (l < layers.length - 1) {
                    Arrays.setAll(z, out -> activate(z[out]));
                }
                values[l + 1] = z;
            }
            return values;
        }

        private void backward(double[][] values, int label) {
            double[] gradient = softmax(values[layers.length]);
            gradient[label] -= 1;
            for (int l = layers.length - 1; l >= 0; l--) {
                gradient = layers[l].backward(values[l], gradient);
                for (int in = 0; l > 0 && in < gradient.length; in++) {
                    gradient[in] *= slope(values[l][in]);
                }
            }
        }

        private double activate(double z) {
            return switch (network.activation()) {
                case RELU -> Math.max(z, 0);
                case SIGMOID -> 1 / (1 + Math.exp(-z));
                case TANH -> Math.tanh(z);
            };
        }

        /** The activation's derivative, from its output. */
        private double slope(double a) {
            return switch (network.activation()) {
                case RELU -> a > 0 ? 1 : 0;
                case SIGMOID -> a * (1 - a);
                case TANH -> 1 - a * a;
            };
        }

        private static double[] softmax(double[] logits) {
            // Less the largest logit, no exponential overflows.
            double largest = Arrays.stream(logits).max().orElseThrow();
            double[] shares =
                    Arrays.stream(logits).map(z -> Math.exp(z - largest)).toArray();
            double sum = Arrays.stream(shares).sum();
            return Arrays.stream(shares).map(share -> share / sum).toArray();
        }

        @Override
        public float[] parameters() {
            float[] flat = new float[network.parameterCount()];
            for (int l = 0; l < layers.length; l++) {
                for (int out = 0; out < network.fanOut(l); out++) {
                    copy(layers[l].weights[out], flat, network.weightOffset(l) + out * network.fanIn(l));
                }
                copy(layers[l].bias, flat, network.biasOffset(l));
            }
            return flat;
        }

        @Override
        public void setParameters(float[] flat) {
            for (int l = 0; l < layers.length; l++) {
                for (int out = 0; out < network.fanOut(l); out++) {
                    int start = network.weightOffset(l) + out * network.fanIn(l);
                    Arrays.setAll(layers[l].weights[out], in -> flat[start + in]);
                    layers[l].bias[out] = flat[network.biasOffset(l) + out];
                }
            }
        }

        private static void copy(double[] values, float[] target, int offset) {
            for (int i = 0; i < values.length; i++) {
                target[offset + i] = (float) values[i];
            }
        }
    }
}
