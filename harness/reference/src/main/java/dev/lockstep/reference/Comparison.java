package dev.lockstep.reference;

import dev.lockstep.api.Network;
import dev.lockstep.reference.CheckedStep.Deviation;
import dev.lockstep.reference.Place.Part;
import dev.lockstep.reference.Place.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** One place's stretch of a trainer's array beside the reference's. Indices are those of the whole arrays. */
final class Comparison {
    final Place place;
    final Bounded expected;
    final double[] actual;
    final int from;
    final int to;
    final int columns;
    private int wrong;
    private int worst;
    private double worstShare;
    private double largestError;

    private Comparison(Place place, Bounded expected, double[] actual, int from, int length, int columns) {
        this.place = place;
        this.expected = expected;
        this.actual = actual;
        this.from = from;
        this.to = from + length;
        this.columns = columns;
        worst = from;
        for (int i = from; i < to; i++) {
            measure(i);
        }
    }

    static Comparison ofLogits(Network network, Quantity quantity, Bounded expected, float[] actual) {
        Place place = new Place(network.layers(), Part.OUTPUT, quantity);
        return new Comparison(place, expected, Bounded.widen(actual), 0, actual.length, network.outputs());
    }

    /** From the last layer down, as back-propagation goes, so that the first to differ is where the fault begins. */
    static List<Comparison> byLayer(Network network, Quantity quantity, Bounded expected, double[] actual) {
        List<Comparison> all = new ArrayList<>();
        for (int l = network.layers() - 1; l >= 0 && expected.length() > 0; l--) {
            int in = network.fanIn(l);
            int out = network.fanOut(l);
            Place biases = new Place(l + 1, Part.BIAS, quantity);
            Place weights = new Place(l + 1, Part.WEIGHT, quantity);
            all.add(new Comparison(biases, expected, actual, network.biasOffset(l), out, out));
            all.add(new Comparison(weights, expected, actual, network.weightOffset(l), in * out, in));
        }
        return all;
    }

    private void measure(int i) {
        double error = Math.abs(actual[i] - expected.value()[i]);
        if (Double.isNaN(error)) {
            error = Double.POSITIVE_INFINITY;
        }
        double bound = expected.error()[i] + Bounded.UNDERFLOW;
        if (!(error <= bound)) {
            wrong++;
        }
        if (error > largestError) {
            largestError = error;
        }
        if (error > worstShare * bound) {
            worstShare = error / bound;
            worst = i;
        }
    }

    boolean differs() {
        return wrong > 0;
    }

    boolean isWrong(int i) {
        return !expected.admits(i, actual[i]);
    }

    Deviation deviation() {
        return new Deviation(place, to - from, wrong, largestError, worstShare);
    }

    Mismatch.Element worst() {
        int position = worst - from;
        List<Integer> index =
                place.part() == Part.BIAS ? List.of(position) : List.of(position / columns, position % columns);
        return new Mismatch.Element(index, expected.value()[worst], actual[worst], expected.error()[worst]);
    }

    /** Whether the trainer's values are those of a supposed fault, which accounts for nearly all of the difference. */
    boolean isExplainedBy(IntToDoubleFunction supposed) {
        int unexplained = 0;
        for (int i = from; i < to; i++) {
            double difference = Math.abs(actual[i] - expected.value()[i]);
            double allowed = expected.error()[i] + Bounded.UNDERFLOW + 0.01 * difference;
            if (!(Math.abs(actual[i] - supposed.applyAsDouble(i)) <= allowed)) {
                unexplained++;
            }
        }
        return unexplained <= wrong / 20;
    }
}
