package dev.lockstep.reference;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Network;

/**
 * The float64 network, one row at a time, with a float32 error bound carried beside every value.
 *
 * <p>A sum's own rounding is bounded from the magnitudes of its terms. The errors that it inherits from separate units
 * add as squares, since adding them outright would grow tenfold a layer and soon admit anything. Errors do add outright
 * where they are not separate accidents: across rows, which can repeat, and across neighbouring units of equal value.
 */
final class Backprop {
    /**
     * What one batch gives.
     *
     * @param inRange false if float32 could overflow on the way
     */
    record Pass(Bounded logits, Bounded gradient, boolean inRange) {}

    private final Network network;
    private final double[] parameters;
    private final Dataset data;
    private final Layer[] layers;
    private boolean inRange = true;

    private static final class Layer {
        final int weights;
        final int biases;
        final Bounded input;
        final Bounded sums;
        final Bounded slopes;
        final Bounded deltas;
        /** The first {@code liveCount} are the inputs that are not certainly zero. */
        final int[] live;

        int liveCount;

        Layer(Network network, int index) {
            weights = network.weightOffset(index);
            biases = network.biasOffset(index);
            input = new Bounded(network.fanIn(index));
            sums = new Bounded(network.fanOut(index));
            slopes = new Bounded(network.fanOut(index));
            deltas = new Bounded(network.fanOut(index));
            live = new int[network.fanIn(index)];
        }

        void findLiveInputs() {
            liveCount = 0;
            for (int i = 0; i < live.length; i++) {
                if (input.value()[i] != 0 || input.error()[i] != 0) {
                    live[liveCount++] = i;
                }
            }
        }
    }

    Backprop(Network network, double[] parameters, Dataset data) {
        this.network = network;
        this.parameters = parameters;
        this.data = data;
        layers = new Layer[network.layers()];
        for (int l = 0; l < layers.length; l++) {
            layers[l] = new Layer(network, l);
        }
    }

    Bounded logits(int[] rows) {
        Bounded logits = new Bounded(rows.length * network.outputs());
        for (int r = 0; r < rows.length; r++) {
            forward(rows[r], logits, r);
        }
        return logits;
    }

    Pass pass(int[] rows) {
        Bounded logits = new Bounded(rows.length * network.outputs());
        Bounded gradient = new Bounded(parameters.length);
        for (int r = 0; r < rows.length; r++) {
            forward(rows[r], logits, r);
            backward(data.labels()[rows[r]], rows.length, gradient);
        }
        return new Pass(logits, gradient, inRange);
    }

    /** A layer's {@code z} for the row that went through last. */
    double[] sums(int layer) {
        return layers[layer].sums.value().clone();
    }

    private void forward(int row, Bounded logits, int position) {
        double[] features = layers[0].input.value();
        for (int i = 0; i < features.length; i++) {
            features[i] = data.features()[row * features.length + i];
        }
        for (int l = 0; l < layers.length; l++) {
            Layer layer = layers[l];
            layer.findLiveInputs();
            for (int unit = 0; unit < layer.sums.length(); unit++) {
                sum(layer, unit);
            }
            if (l + 1 < layers.length) {
                Activations.apply(network.activation(), layer.sums, layers[l + 1].input, layer.slopes);
            }
        }
        Bounded z = layers[layers.length - 1].sums;
        System.arraycopy(z.value(), 0, logits.value(), position * z.length(), z.length());
        System.arraycopy(z.error(), 0, logits.error(), position * z.length(), z.length());
    }

    /** z = w . x + b */
    private void sum(Layer layer, int unit) {
        double[] x = layer.input.value();
        int weights = layer.weights + unit * x.length;
        double sum = parameters[layer.biases + unit];
        // Twice, since a bias that comes first is in every partial sum and not in half of them.
        double magnitude = 2 * Math.abs(sum);
        for (int k = 0; k < layer.liveCount; k++) {
            int i = layer.live[k];
            double w = parameters[weights + i];
            sum += w * x[i];
            magnitude += Math.abs(w * x[i]);
        }
        inRange &= magnitude < Bounded.LARGEST;
        double own = magnitude == 0 ? 0 : Bounded.sumRoundoff(layer.liveCount) * magnitude + Bounded.UNDERFLOW;
        layer.sums.set(unit, sum, own + (layer == layers[0] ? 0 : inherited(layer.input, weights, 1)));
    }

    /** The error that a product of {@code x} with every {@code stride}-th parameter takes over from {@code x}. */
    private double inherited(Bounded x, int weights, int stride) {
        double[] value = x.value();
        double[] error = x.error();
        double squares = 0;
        double equalUnits = 0;
        for (int i = 0; i < value.length; i++) {
            if (i > 0 && value[i] != value[i - 1]) {
                squares += equalUnits * equalUnits;
                equalUnits = 0;
            }
            equalUnits += Math.abs(parameters[weights + i * stride]) * error[i];
        }
        return Math.sqrt(squares + equalUnits * equalUnits);
    }

    private void backward(int label, int rows, Bounded gradient) {
        Layer last = layers[layers.length - 1];
        Losses.gradient(network.loss(), last.sums, label, rows, last.deltas);
        for (int l = layers.length - 1; l >= 0; l--) {
            for (int unit = 0; unit < layers[l].deltas.length(); unit++) {
                accumulate(layers[l], unit, Bounded.sumRoundoff(rows), gradient);
            }
            for (int unit = 0; l > 0 && unit < layers[l].input.length(); unit++) {
                propagate(layers[l], unit, layers[l - 1]);
            }
        }
    }

    /** db += delta; dw += delta * x */
    private static void accumulate(Layer layer, int unit, double roundoff, Bounded gradient) {
        double delta = layer.deltas.value()[unit];
        double deltaError = layer.deltas.error()[unit] + roundoff * Math.abs(delta);
        if (deltaError == 0) {
            return;
        }
        double[] x = layer.input.value();
        double[] xError = layer.input.error();
        double[] value = gradient.value();
        double[] error = gradient.error();
        value[layer.biases + unit] += delta;
        error[layer.biases + unit] += deltaError;
        int weights = layer.weights + unit * x.length;
        double largestDelta = Math.abs(delta) + deltaError;
        for (int k = 0; k < layer.liveCount; k++) {
            int i = layer.live[k];
            value[weights + i] += delta * x[i];
            error[weights + i] += deltaError * Math.abs(x[i]) + largestDelta * xError[i];
        }
    }

    /** delta = slope * (the deltas above . this unit's column of their weights) */
    private void propagate(Layer above, int unit, Layer below) {
        double slope = below.slopes.value()[unit];
        double slopeError = below.slopes.error()[unit];
        if (slope == 0 && slopeError == 0) {
            below.deltas.set(unit, 0, 0);
            return;
        }
        double[] deltas = above.deltas.value();
        int stride = above.input.length();
        double sum = 0;
        double magnitude = 0;
        for (int o = 0; o < deltas.length; o++) {
            double w = parameters[above.weights + o * stride + unit];
            sum += w * deltas[o];
            magnitude += Math.abs(w * deltas[o]);
        }
        inRange &= magnitude < Bounded.LARGEST;
        double error =
                Bounded.sumRoundoff(deltas.length) * magnitude + inherited(above.deltas, above.weights + unit, stride);
        below.deltas.set(unit, slope * sum, slope * error + slopeError * (Math.abs(sum) + error));
    }
}
