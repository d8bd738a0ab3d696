package dev.lockstep.reference;

import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.reference.CheckedStep.Deviation;
import dev.lockstep.reference.TensorLocation.Part;
import dev.lockstep.reference.TensorLocation.Quantity;
import dev.lockstep.reference.float64.Bounded;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** One tensor of a trainer beside the reference's. It is a stretch of a longer array, whose indices it uses. */
final class TensorComparison {
    final TensorLocation place;
    final Bounded expected;
    final double[] actual;
    final int from;
    final int to;
    final int columns;
    private final List<Integer> shape;
    private int wrong;
    private int worst;
    private double worstShare;
    private double largestError;

    private TensorComparison(TensorLocation place, Bounded expected, double[] actual, int from, List<Integer> shape) {
        this.place = place;
        this.expected = expected;
        this.actual = actual;
        this.from = from;
        this.shape = shape;
        int size = Tensor.sizeOf(shape);
        to = from + size;
        columns = shape.size() == 1 ? size : size / shape.getFirst();
        worst = from;
        for (int i = from; i < to; i++) {
            measure(i);
        }
    }

    static TensorComparison ofLogits(Model model, Quantity quantity, Bounded expected, float[] actual) {
        TensorLocation place = new TensorLocation(model.trainableLayers().size(), Part.OUTPUT, quantity);
        return new TensorComparison(
                place, expected, Bounded.widen(actual), 0, List.of(actual.length / model.outputs(), model.outputs()));
    }

    /** The tensors come in the order of back-propagation, so the first that differs is where the fault begins. */
    static List<TensorComparison> byLayer(Model model, Quantity quantity, Bounded expected, double[] actual) {
        List<TensorComparison> all = new ArrayList<>();
        List<BuiltLayer> layers = model.trainableLayers();
        for (int number = layers.size(); number > 0 && expected.length() > 0; number--) {
            for (Tensor tensor : layers.get(number - 1).parameters().reversed()) {
                TensorLocation place = new TensorLocation(number, Part.of(tensor), quantity);
                all.add(new TensorComparison(place, expected, actual, tensor.offset(), tensor.shape()));
            }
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
        List<Integer> index = new ArrayList<>();
        for (int length : shape.reversed()) {
            index.addFirst(position % length);
            position /= length;
        }
        return new Mismatch.Element(
                List.copyOf(index), expected.value()[worst], actual[worst], expected.error()[worst]);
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
