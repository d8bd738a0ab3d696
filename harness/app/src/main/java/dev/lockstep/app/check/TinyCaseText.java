package dev.lockstep.app.check;

import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.app.document.Figures;
import dev.lockstep.reference.TinyCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A tiny case written out, so that it can be worked by hand or pasted into a test. */
public final class TinyCaseText {
    /** Longer arrays are left to the JSON. */
    private static final int MOST_NUMBERS = 100;

    private TinyCaseText() {}

    public static String of(TinyCase tiny) {
        Model model = tiny.network();
        int inputs = model.inputs();
        int[] batch = tiny.batch();
        float[] parameters = tiny.parametersBefore();
        List<String> lines = new ArrayList<>();
        lines.add(layers(model) + ", batch size " + tiny.batchSize() + ", " + tiny.optimizer() + ", lr "
                + number(tiny.learningRate()));
        lines.add("x = " + matrix(batch.length, inputs, i -> tiny.features()[batch[i / inputs] * inputs + i % inputs]));
        lines.add("labels = " + vector(batch.length, r -> tiny.labels()[batch[r]]));
        List<BuiltLayer> layers = model.trainableLayers();
        for (int l = 0; l < layers.size(); l++) {
            lines.add("W" + (l + 1) + " = " + tensor(layers.get(l).weight(), parameters) + ", b" + (l + 1) + " = "
                    + tensor(layers.get(l).bias(), parameters));
        }
        lines.add(tiny.mismatch().headline());
        lines.add("expected " + values(tiny, tiny.expected()));
        lines.add("actual   " + values(tiny, tiny.actual()));
        return String.join("\n", lines);
    }

    /** Such as "widths [2, 2, 2], relu". */
    private static String layers(Model model) {
        return "widths " + model.widths()
                + model.layers().stream()
                        .filter(layer -> layer.parameters().isEmpty())
                        .map(layer -> ", " + layer.layer().kind())
                        .distinct()
                        .collect(Collectors.joining());
    }

    private static String values(TinyCase tiny, double[] values) {
        int outputs = tiny.network().outputs();
        List<Integer> shape = tiny.mismatch()
                .place()
                .tensorIn(tiny.network())
                .map(Tensor::shape)
                .orElse(List.of(values.length / outputs, outputs));
        return array(shape, i -> values[i]);
    }

    private static String tensor(Tensor tensor, float[] parameters) {
        return array(tensor.shape(), i -> parameters[tensor.offset() + i]);
    }

    private static String array(List<Integer> shape, IntToDoubleFunction element) {
        int rows = shape.getFirst();
        return shape.size() == 1 ? vector(rows, element) : matrix(rows, Tensor.sizeOf(shape) / rows, element);
    }

    private static String matrix(int rows, int columns, IntToDoubleFunction element) {
        if (rows * columns > MOST_NUMBERS) {
            return "(" + rows + " × " + columns + " numbers; see --json)";
        }
        return IntStream.range(0, rows)
                .mapToObj(row -> vector(columns, column -> element.applyAsDouble(row * columns + column)))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private static String vector(int length, IntToDoubleFunction element) {
        return IntStream.range(0, length)
                .mapToObj(i -> number(element.applyAsDouble(i)))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private static String number(double value) {
        String digits = Double.isNaN(value) ? "NaN" : Figures.significant(value, 6);
        return digits.contains(".") && !digits.contains("e") ? digits.replaceFirst("\\.?0+$", "") : digits;
    }
}
