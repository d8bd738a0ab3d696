package dev.lockstep.reference.float64;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A model in float64, with a float32 error bound beside every value. It knows nothing about any kind of layer. */
public final class ReferenceModel {
    /** A batch whose layers put out more values than this goes through in slices, which bounds the memory. */
    private static final int MOST_SLICE_VALUES = 1 << 16;

    /**
     * What a forward and a backward pass over one batch give.
     *
     * @param inRange false if float32 could overflow on the way
     */
    public record Pass(Bounded logits, Bounded gradient, boolean inRange) {}

    private final Model model;
    private final Dataset data;
    private final List<ReferenceLayer> layers = new ArrayList<>();
    private final int sliceRows;

    public ReferenceModel(Model model, double[] parameters, Dataset data) {
        this.model = model;
        this.data = data;
        long valuesPerRow = model.inputs();
        boolean mixesRows = false;
        for (BuiltLayer built : model.layers()) {
            layers.add(ReferenceLayer.of(built, parameters));
            mixesRows |= layers.getLast().mixesRows();
            valuesPerRow += built.outputs();
        }
        sliceRows = mixesRows ? Integer.MAX_VALUE : (int) Math.max(1, MOST_SLICE_VALUES / valuesPerRow);
    }

    public Bounded logits(int[] rows) {
        return output(model.layers().getLast(), rows);
    }

    /** What one layer puts out for these rows of the data, as {@code [rows, outputs]}. */
    public Bounded output(BuiltLayer layer, int[] rows) {
        Bounded output = new Bounded(rows.length * layer.outputs());
        for (int from = 0; from < rows.length; from += sliceRows) {
            forward(slice(rows, from), layer.index() + 1).copyTo(output, from * layer.outputs());
        }
        return output;
    }

    public Pass pass(int[] rows) {
        Bounded logits = new Bounded(rows.length * model.outputs());
        Bounded gradient = new Bounded(model.parameterCount());
        for (int from = 0; from < rows.length; from += sliceRows) {
            int[] slice = slice(rows, from);
            Bounded sliceLogits = forward(slice, layers.size());
            sliceLogits.copyTo(logits, from * model.outputs());
            backward(ReferenceLoss.gradient(model, sliceLogits, data, slice, rows.length), rows.length, gradient);
        }
        boolean inRange = true;
        for (ReferenceLayer layer : layers) {
            inRange &= layer.inRange();
        }
        return new Pass(logits, gradient, inRange);
    }

    private int[] slice(int[] rows, int from) {
        return Arrays.copyOfRange(rows, from, from + Math.min(sliceRows, rows.length - from));
    }

    private Bounded forward(int[] rows, int layerCount) {
        int width = data.width();
        float[] features = new float[rows.length * width];
        for (int r = 0; r < rows.length; r++) {
            System.arraycopy(data.features(), rows[r] * width, features, r * width, width);
        }
        Bounded values = Bounded.exact(features);
        for (int l = 0; l < layerCount; l++) {
            values = layers.get(l).forward(values);
        }
        return values;
    }

    private void backward(Bounded logitGradient, int batchRows, Bounded gradient) {
        Bounded outputGradient = logitGradient;
        for (int l = layers.size() - 1; l >= 0; l--) {
            layers.get(l).addParameterGradient(outputGradient, batchRows, gradient);
            if (l > 0) {
                outputGradient = layers.get(l).backward(outputGradient);
            }
        }
    }
}
