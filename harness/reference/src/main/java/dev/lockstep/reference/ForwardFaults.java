package dev.lockstep.reference;

import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.ImplementationUnderTest.Snapshot;
import dev.lockstep.reference.TensorLocation.Quantity;
import dev.lockstep.reference.float64.Bounded;
import dev.lockstep.reference.float64.ReferenceModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Finds the layer behind wrong logits, though a trainer shows no hidden values. For one row, a layer can be bypassed:
 * with zero weights and the reference's sums as its biases it gives the right values without multiplying anything.
 * That needs a bias for each of the layer's outputs.
 */
final class ForwardFaults {
    /** @param layer counted from 1 */
    record Located(int layer, Explanation explanation) {}

    private final ImplementationUnderTest tested;
    private final Model model;
    private final List<BuiltLayer> layers;
    private final StepInput input;
    private final TensorComparison logits;
    private final int[] row;

    ForwardFaults(ImplementationUnderTest tested, StepInput input, TensorComparison logits) {
        this.tested = tested;
        this.input = input;
        this.logits = logits;
        model = tested.setup.model();
        layers = model.trainableLayers();
        row = new int[] {input.rows()[logits.worst().index().get(0)]};
    }

    Located locate() {
        int last = layers.size();
        if (Arrays.stream(logits.actual).allMatch(Double::isNaN)) {
            Cause cause = input.kind() == Kind.SHORT_BATCH ? Cause.SHORT_BATCH_SKIPPED : Cause.NEVER_COMPUTED;
            return new Located(last, new Explanation("not filled in, or all NaN", cause));
        }
        if (!ErrorPatterns.isFinite(logits)) {
            return new Located(last, new Explanation("not finite", Cause.NOT_FINITE));
        }
        if (!observe(input.before().parameters(), input.rows()).differs()) {
            return new Located(last, Explanation.counted(logits, Cause.STALE_COPY));
        }
        if (!observe(bypassing(0)).differs()) {
            return new Located(last, Explanation.counted(logits, Cause.ROWS_INTERFERE));
        }
        // A bypass goes through the biases, so they are cleared of suspicion first.
        for (int layer = 0; layer < last; layer++) {
            if (explainedWithoutBiases(layer, layer + 1)) {
                return new Located(layer + 1, new Explanation("as if its biases were zero", Cause.BIAS_IGNORED));
            }
        }
        if (explainedWithoutBiases(0, last)) {
            return new Located(1, new Explanation("as if every layer's biases were zero", Cause.BIAS_IGNORED));
        }
        if (observe(bypassing(last)).differs()) {
            return new Located(last, Explanation.counted(logits, Cause.OUTPUT_ALTERED));
        }
        int layer = last - 1;
        while (layer > 0 && !observe(bypassing(layer)).differs()) {
            layer--;
        }
        return explain(layer);
    }

    private boolean explainedWithoutBiases(int fromLayer, int toLayer) {
        double[] supposed = Bounded.widen(input.before().parameters());
        for (BuiltLayer layer : layers.subList(fromLayer, toLayer)) {
            Arrays.fill(supposed, layer.bias().offset(), layer.bias().end(), 0);
        }
        double[] values = reference(supposed).logits(input.rows()).value();
        return logits.isExplainedBy(i -> values[i]);
    }

    private Located explain(int layer) {
        float[] parameters = bypassing(layer);
        TensorComparison observed = observe(parameters);
        Tensor weight = layers.get(layer).weight();
        int in = weight.fanIn();
        int out = weight.shape().getFirst();
        int weights = weight.offset();
        if (explains(observed, parameters, weight, i -> parameters[weights + ErrorPatterns.transposed(i, out, in)])) {
            return new Located(layer + 1, new Explanation("as if its weights were transposed", Cause.TRANSPOSED));
        }
        for (int block : ErrorPatterns.BLOCKS) {
            int whole = in - in % block;
            if (explains(observed, parameters, weight, i -> i % in < whole ? parameters[weights + i] : 0)) {
                String pattern = "as if the last " + (in - whole) + " of its " + in + " inputs were zero";
                return new Located(layer + 1, new Explanation(pattern, Cause.DROPPED_TAIL));
            }
        }
        return new Located(layer + 1, Explanation.counted(logits, Cause.FORWARD_PRODUCT));
    }

    /** Whether the reference gives the observed logits once this tensor has the supposed values. */
    private boolean explains(TensorComparison observed, float[] parameters, Tensor tensor, IntToDoubleFunction value) {
        double[] supposed = Bounded.widen(parameters);
        for (int i = 0; i < tensor.size(); i++) {
            supposed[tensor.offset() + i] = value.applyAsDouble(i);
        }
        double[] values = reference(supposed).logits(row).value();
        return observed.isExplainedBy(i -> values[i]);
    }

    /** The step's parameters with the first {@code count} trainable layers bypassed. */
    private float[] bypassing(int count) {
        float[] parameters = input.before().parameters().clone();
        ReferenceModel reference = reference(Bounded.widen(parameters));
        for (BuiltLayer layer : layers.subList(0, count)) {
            float[] outputs = Bounded.narrow(reference.output(layer, row).value());
            Arrays.fill(parameters, layer.weight().offset(), layer.weight().end(), 0);
            System.arraycopy(
                    outputs, 0, parameters, layer.bias().offset(), layer.bias().size());
        }
        return parameters;
    }

    private TensorComparison observe(float[] parameters) {
        return observe(parameters, row);
    }

    private TensorComparison observe(float[] parameters, int[] rows) {
        tested.restore(new Snapshot(parameters, input.before().optimizer()));
        Quantity quantity = logits.place.quantity();
        float[] actual = quantity == Quantity.PREDICTION
                ? tested.predict(rows)
                : tested.train(rows, input.batchSize(), input.learningRate()).logits();
        return TensorComparison.ofLogits(
                model, quantity, reference(Bounded.widen(parameters)).logits(rows), actual);
    }

    private ReferenceModel reference(double[] parameters) {
        return new ReferenceModel(model, parameters, tested.setup.data());
    }
}
