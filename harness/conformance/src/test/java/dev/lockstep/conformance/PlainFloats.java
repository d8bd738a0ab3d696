package dev.lockstep.conformance;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A network as a student would write it, in float32 throughout, with one bug or none. */
record PlainFloats(Bug bug) implements Implementation {
    private static final int FAULTY_LAYER = 1;
    private static final int LANES = 8;

    @Override
    public String name() {
        return "plain-floats";
    }

    @Override
    public String library() {
        return "none";
    }

    @Override
    public Trainer open(Setup setup) {
        return new Loops(setup, bug);
    }

    private static final class Loops implements Trainer {
        private final Setup setup;
        private final Network net;
        private final Bug bug;
        private final float[] gradient;
        private float[] theta;
        private float[] m;
        private float[] v;
        private long steps;

        Loops(Setup setup, Bug bug) {
            this.setup = setup;
            this.bug = bug;
            net = setup.network();
            theta = setup.parameters().clone();
            gradient = new float[theta.length];
            OptimizerState initial = OptimizerState.initial(setup.optimizer(), theta.length);
            m = initial.firstMoment();
            v = initial.secondMoment();
        }

        private boolean has(Bug fault, int layer) {
            return bug == fault && layer == FAULTY_LAYER;
        }

        @Override
        public void train(int[] rows, int batchSize, double rate, float[] logits) {
            int stride = bug == Bug.UPDATE_AFTER_EVERY_ROW ? 1 : batchSize;
            for (int from = 0; from < rows.length; from += stride) {
                int count = Math.min(stride, rows.length - from);
                if (bug == Bug.THROWS_ON_SHORT_BATCH && count < batchSize) {
                    throw new IndexOutOfBoundsException("row " + count);
                }
                if (bug == Bug.SKIPS_SHORT_BATCH && count < batchSize) {
                    return;
                }
                if (bug != Bug.GRADIENTS_NOT_CLEARED && (bug != Bug.GRADIENTS_CLEARED_ONCE_A_CALL || from == 0)) {
                    Arrays.fill(gradient, 0);
                }
                float[][][] values = new float[count][][];
                float[][] deltas = new float[count][];
                for (int r = 0; r < count; r++) {
                    values[r] = forward(rows[from + r]);
                    float[] z = values[r][net.layers()];
                    System.arraycopy(z, 0, logits, (from + r) * z.length, z.length);
                    deltas[r] = lossGradient(z, setup.data().labels()[rows[from + r]], divisor(count, batchSize));
                }
                steps = bug == Bug.ADAM_STEP_COUNT_STUCK ? 1 : steps + 1;
                backward(values, deltas, bug == Bug.FIXED_LEARNING_RATE ? 0.5f : (float) rate);
            }
        }

        private float divisor(int count, int batchSize) {
            return switch (bug) {
                case SUM_FOR_MEAN -> 1;
                case AVERAGED_TWICE -> count * count;
                case FULL_DIVISOR_ON_SHORT_BATCH -> batchSize;
                case FLIPPED_SIGN -> -count;
                case NAN_AT_STEP_37 -> steps == 36 ? 0 : count;
                default -> count;
            };
        }

        private float[][] forward(int row) {
            float[][] values = new float[net.layers() + 1][];
            values[0] = Arrays.copyOfRange(setup.data().features(), row * net.inputs(), (row + 1) * net.inputs());
            for (int l = 0; l < net.layers(); l++) {
                int in = net.fanIn(l);
                int out = net.fanOut(l);
                int weights = net.weightOffset(l);
                int biases = net.biasOffset(l);
                values[l + 1] = new float[out];
                for (int o = 0; o < out; o++) {
                    float z = has(Bug.NO_BIAS_IN_FORWARD, l) ? 0 : theta[biases + o];
                    for (int i = 0; i < (has(Bug.FORWARD_DROPS_TAIL, l) ? in - in % LANES : in); i++) {
                        float w = theta[weights + (has(Bug.TRANSPOSED_WEIGHTS, l) ? i * out + o : o * in + i)];
                        z += values[l][i] * (has(Bug.HALF_PRECISION_PRODUCTS, l) ? tenBits(w) : w);
                    }
                    values[l + 1][o] = l == net.layers() - 1 ? z : activate(z, l);
                }
            }
            return values;
        }

        private static float tenBits(float value) {
            return Float.intBitsToFloat((Float.floatToIntBits(value) + (1 << 12)) & -(1 << 13));
        }

        private float activate(float z, int layer) {
            return switch (net.activation()) {
                // The sign of the zero remembers that the sum was negative.
                case RELU -> z >= 0 ? Math.abs(z) : has(Bug.WRONG_ACTIVATION, layer + 1) ? 0.01f * z : -0f;
                case SIGMOID -> 1 / (1 + (float) Math.exp(-z));
                case TANH -> 1 - 2 / ((float) Math.exp(2 * z) + 1);
            };
        }

        private float slope(float a, int layer) {
            return switch (net.activation()) {
                case RELU ->
                    a > 0
                                    || (bug == Bug.RELU_SLOPE_ONE_AT_ZERO && Float.compare(a, 0) == 0)
                                    || has(Bug.WRONG_ACTIVATION_DERIVATIVE, layer)
                            ? 1
                            : 0;
                case SIGMOID -> a * (1 - a);
                case TANH -> 1 - (has(Bug.WRONG_ACTIVATION_DERIVATIVE, layer) ? a : a * a);
            };
        }

        private float[] lossGradient(float[] z, int label, float divisor) {
            if (net.loss() == Loss.PERCEPTRON) {
                float y = 2f * label - 1;
                boolean mistake = bug == Bug.PERCEPTRON_IGNORES_ZERO_MARGIN ? y * z[0] < 0 : y * z[0] <= 0;
                return new float[] {mistake ? -y / divisor : 0};
            }
            float[] delta = softmax(z);
            for (int k = 0; k < z.length; k++) {
                delta[k] = (delta[k] - (k == label ? 1 : 0)) / divisor;
            }
            return delta;
        }

        private float[] softmax(float[] z) {
            float max = z[0];
            for (float logit : z) {
                max = Math.max(max, logit);
            }
            float[] p = new float[z.length];
            if (bug == Bug.UNSTABLE_SOFTMAX_IN_DOUBLES) {
                double total = IntStream.range(0, z.length)
                        .mapToDouble(k -> Math.exp(z[k]))
                        .sum();
                for (int k = 0; k < z.length; k++) {
                    p[k] = (float) (Math.exp(z[k]) / total);
                }
                return p;
            }
            float sum = 0;
            for (int k = 0; k < z.length; k++) {
                p[k] = (float) Math.exp(z[k] - (bug == Bug.UNSTABLE_SOFTMAX ? 0 : max));
                sum += p[k];
            }
            for (int k = 0; k < z.length; k++) {
                p[k] /= sum;
            }
            return p;
        }

        private void backward(float[][][] values, float[][] deltas, float rate) {
            for (int l = net.layers() - 1; l >= 0; l--) {
                for (int r = 0; r < deltas.length; r++) {
                    accumulate(l, values[r][l], deltas[r]);
                }
                if (bug == Bug.UPDATED_BEFORE_PROPAGATING) {
                    update(l, rate);
                }
                for (int r = 0; l > 0 && r < deltas.length; r++) {
                    deltas[r] = propagate(l, values[r][l], deltas[r]);
                }
                if (bug != Bug.UPDATED_BEFORE_PROPAGATING) {
                    update(l, rate);
                }
            }
        }

        private void accumulate(int l, float[] x, float[] delta) {
            int in = x.length;
            float scale = has(Bug.GRADIENT_OFF_BY_A_THOUSANDTH, l) ? 1.001f : 1;
            int weights = net.weightOffset(l);
            for (int o = 0; o < delta.length; o++) {
                if (has(Bug.BIAS_GRADIENT_OF_LAST_ROW, l)) {
                    gradient[net.biasOffset(l) + o] = 0;
                }
                gradient[net.biasOffset(l) + o] += has(Bug.NO_BIAS_GRADIENT, l) ? 0 : delta[o];
                for (int i = 0; i < (has(Bug.GRADIENT_DROPS_TAIL, l) ? in - in % LANES : in); i++) {
                    gradient[weights + (has(Bug.TRANSPOSED_GRADIENT, l) ? i * delta.length + o : o * in + i)] +=
                            bug == Bug.SMALL_GRADIENTS_DROPPED && Math.abs(x[i]) < 1e-6f ? 0 : scale * delta[o] * x[i];
                }
            }
        }

        private float[] propagate(int l, float[] x, float[] delta) {
            float[] below = new float[x.length];
            int weights = net.weightOffset(l);
            for (int i = 0; i < x.length; i++) {
                for (int o = 0; o < delta.length; o++) {
                    below[i] += delta[o] * theta[weights + o * x.length + i];
                }
                below[i] *= slope(x[i], l - 1);
            }
            return below;
        }

        private void update(int l, float rate) {
            int biases = net.biasOffset(l);
            int end = net.weightOffset(l + 1);
            for (int p = net.weightOffset(l); p < end; p++) {
                float decay = bug == Bug.DECAY_SKIPS_BIASES && p >= biases
                        ? 0
                        : (float) setup.optimizer().weightDecay();
                float g = gradient[p];
                if (setup.optimizer() instanceof Optimizer.Adam adam
                        && adam.decoupled() != (bug == Bug.DECAY_COUPLING_SWAPPED)) {
                    theta[p] *= 1 - rate * decay;
                } else {
                    g += decay * theta[p];
                }
                theta[p] -= rate * (setup.optimizer() instanceof Optimizer.Sgd sgd ? sgd(p, g, sgd) : adam(p, g));
                if (bug == Bug.FLUSHES_SUBNORMAL_MOMENTS && m.length > 0 && Math.abs(m[p]) < Float.MIN_NORMAL) {
                    m[p] = 0;
                }
            }
        }

        private float sgd(int p, float g, Optimizer.Sgd sgd) {
            float momentum = (float) sgd.momentum();
            if (momentum == 0) {
                return g;
            }
            boolean dampened = bug == Bug.DAMPENED_MOMENTUM || (bug == Bug.HIDES_DAMPENED_MOMENTUM && steps > 1);
            m[p] = momentum * m[p] + (dampened ? (1 - momentum) * g : g);
            return bug == Bug.NESTEROV_MOMENTUM ? g + momentum * m[p] : m[p];
        }

        private float adam(int p, float g) {
            m[p] = 0.9f * m[p] + (1 - 0.9f) * g;
            v[p] = 0.999f * v[p] + (1 - 0.999f) * g * g;
            float mScale = 1 - (float) Math.pow(0.9f, (double) steps);
            float vScale = 1 - (float) Math.pow(0.999f, (double) steps);
            return switch (bug) {
                case ADAM_WITHOUT_BIAS_CORRECTION -> m[p] / (root(v[p]) + 1e-8f);
                case ADAM_EPSILON_BEFORE_CORRECTION -> m[p] * root(vScale) / mScale / (root(v[p]) + 1e-8f);
                case ADAM_EPSILON_INSIDE_ROOT -> m[p] / mScale / root(v[p] / vScale + 1e-8f);
                default -> m[p] / mScale / (root(v[p] / vScale) + 1e-8f);
            };
        }

        private static float root(float value) {
            return (float) Math.sqrt(value);
        }

        @Override
        public void predict(int[] rows, float[] logits) {
            for (int r = 0; r < rows.length; r++) {
                float[] z = forward(rows[r])[net.layers()];
                System.arraycopy(bug == Bug.PREDICTS_PROBABILITIES ? softmax(z) : z, 0, logits, r * z.length, z.length);
            }
        }

        @Override
        public float[] parameters() {
            return bug == Bug.HANDS_OUT_ITS_PARAMETERS ? theta : theta.clone();
        }

        @Override
        public void setParameters(float[] parameters) {
            if (bug != Bug.IGNORES_SET_PARAMETERS) {
                theta = parameters.clone();
            }
        }

        private boolean hidesMoments() {
            return bug == Bug.HIDES_MOMENTS || bug == Bug.HIDES_DAMPENED_MOMENTUM;
        }

        @Override
        public OptimizerState optimizerState() {
            return hidesMoments() ? OptimizerState.NONE : new OptimizerState(steps, m.clone(), v.clone());
        }

        @Override
        public void setOptimizerState(OptimizerState state) {
            if (!hidesMoments()) {
                steps = state.steps();
                m = state.firstMoment().clone();
                v = state.secondMoment().clone();
            }
        }
    }
}
