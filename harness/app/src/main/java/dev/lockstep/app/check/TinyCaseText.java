package dev.lockstep.app.check;

import dev.lockstep.api.Network;
import dev.lockstep.app.document.Figures;
import dev.lockstep.reference.Place;
import dev.lockstep.reference.TinyCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A tiny case written out, so that it can be worked by hand or pasted into a test. */
public final class TinyCaseText {
    /** Longer arrays are left to the JSON. */
    private static final int MOST_NUMBERS = 100;

    private TinyCaseText() {}

    public static String of(TinyCase tiny) {
        Network network = tiny.network();
        int inputs = network.inputs();
        int[] batch = tiny.batch();
        float[] parameters = tiny.parametersBefore();
        List<String> lines = new ArrayList<>();
        lines.add("widths " + network.widths()
                + (network.layers() > 1 ? ", " + network.activation().name().toLowerCase(Locale.ROOT) : "")
                + ", batch size " + tiny.batchSize() + ", " + tiny.optimizer() + ", lr " + number(tiny.learningRate()));
        lines.add("x = " + matrix(batch.length, inputs, i -> tiny.features()[batch[i / inputs] * inputs + i % inputs]));
        lines.add("labels = " + vector(batch.length, r -> tiny.labels()[batch[r]]));
        for (int l = 0; l < network.layers(); l++) {
            int weights = network.weightOffset(l);
            int biases = network.biasOffset(l);
            lines.add("W" + (l + 1) + " = " + matrix(network.fanOut(l), network.fanIn(l), i -> parameters[weights + i])
                    + ", b" + (l + 1) + " = " + vector(network.fanOut(l), i -> parameters[biases + i]));
        }
        lines.add(tiny.mismatch().headline());
        lines.add("expected " + values(tiny, tiny.expected()));
        lines.add("actual   " + values(tiny, tiny.actual()));
        return String.join("\n", lines);
    }

    private static String values(TinyCase tiny, double[] values) {
        Place place = tiny.mismatch().place();
        if (place.part() == Place.Part.BIAS) {
            return vector(values.length, i -> values[i]);
        }
        int columns = place.part() == Place.Part.WEIGHT
                ? tiny.network().fanIn(place.layer() - 1)
                : tiny.network().outputs();
        return matrix(values.length / columns, columns, i -> values[i]);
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
