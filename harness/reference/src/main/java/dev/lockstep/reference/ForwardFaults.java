package dev.lockstep.reference;

import dev.lockstep.api.Network;
import dev.lockstep.reference.CheckedStep.Kind;
import dev.lockstep.reference.Place.Quantity;
import dev.lockstep.reference.Subject.State;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Finds the layer behind wrong logits, though a trainer shows no hidden values. For one row, a layer can be bypassed:
 * with zero weights and the reference's sums as its biases it gives the right values without multiplying anything.
 */
final class ForwardFaults {
    /** @param layer counted from 1 */
    record Located(int layer, Finding finding) {}

    private final Subject subject;
    private final Network network;
    private final Probe probe;
    private final Comparison logits;
    private final int[] row;

    ForwardFaults(Subject subject, Probe probe, Comparison logits) {
        this.subject = subject;
        this.probe = probe;
        this.logits = logits;
        network = subject.setup.network();
        row = new int[] {probe.rows()[logits.worst().index().get(0)]};
    }

    Located locate() {
        int last = network.layers();
        if (Arrays.stream(logits.actual).allMatch(Double::isNaN)) {
            Cause cause = probe.kind() == Kind.SHORT_BATCH ? Cause.SHORT_BATCH_SKIPPED : Cause.NEVER_COMPUTED;
            return new Located(last, new Finding("not filled in, or all NaN", cause));
        }
        if (!Patterns.isFinite(logits)) {
            return new Located(last, new Finding("not finite", Cause.NOT_FINITE));
        }
        if (!observe(probe.before().parameters(), probe.rows()).differs()) {
            return new Located(last, Finding.counted(logits, Cause.STALE_COPY));
        }
        if (!observe(bypassing(0)).differs()) {
            return new Located(last, Finding.counted(logits, Cause.ROWS_INTERFERE));
        }
        // A bypass goes through the biases, so they are cleared of suspicion first.
        for (int layer = 0; layer < last; layer++) {
            if (explainedWithoutBiases(layer, layer + 1)) {
                return new Located(layer + 1, new Finding("as if its biases were zero", Cause.BIAS_IGNORED));
            }
        }
        if (explainedWithoutBiases(0, last)) {
            return new Located(1, new Finding("as if every layer's biases were zero", Cause.BIAS_IGNORED));
        }
        if (observe(bypassing(last)).differs()) {
            return new Located(last, Finding.counted(logits, Cause.OUTPUT_ALTERED));
        }
        int layer = last - 1;
        while (layer > 0 && !observe(bypassing(layer)).differs()) {
            layer--;
        }
        return explain(layer);
    }

    private boolean explainedWithoutBiases(int fromLayer, int toLayer) {
        double[] supposed = Bounded.widen(probe.before().parameters());
        for (int l = fromLayer; l < toLayer; l++) {
            Arrays.fill(supposed, network.biasOffset(l), network.weightOffset(l + 1), 0);
        }
        double[] values = reference(supposed).logits(probe.rows()).value();
        return logits.isExplainedBy(i -> values[i]);
    }

    private Located explain(int layer) {
        float[] parameters = bypassing(layer);
        Comparison observed = observe(parameters);
        int in = network.fanIn(layer);
        int out = network.fanOut(layer);
        int weights = network.weightOffset(layer);
        if (explains(observed, parameters, layer, i -> parameters[weights + Patterns.transposed(i, out, in)])) {
            return new Located(layer + 1, new Finding("as if its weights were transposed", Cause.TRANSPOSED));
        }
        for (int block : Patterns.BLOCKS) {
            int whole = in - in % block;
            if (explains(observed, parameters, layer, i -> i % in < whole ? parameters[weights + i] : 0)) {
                String pattern = "as if the last " + (in - whole) + " of its " + in + " inputs were zero";
                return new Located(layer + 1, new Finding(pattern, Cause.DROPPED_TAIL));
            }
        }
        return new Located(layer + 1, Finding.counted(logits, Cause.FORWARD_PRODUCT));
    }

    /** Whether the reference gives the observed logits once this layer has the supposed weights. */
    private boolean explains(Comparison observed, float[] parameters, int layer, IntToDoubleFunction weight) {
        double[] supposed = Bounded.widen(parameters);
        for (int i = 0; i < network.fanIn(layer) * network.fanOut(layer); i++) {
            supposed[network.weightOffset(layer) + i] = weight.applyAsDouble(i);
        }
        double[] values = reference(supposed).logits(row).value();
        return observed.isExplainedBy(i -> values[i]);
    }

    /** The probe's parameters with the first {@code layers} layers bypassed. */
    private float[] bypassing(int layers) {
        float[] parameters = probe.before().parameters().clone();
        Backprop reference = reference(Bounded.widen(parameters));
        reference.logits(row);
        for (int l = 0; l < layers; l++) {
            Arrays.fill(parameters, network.weightOffset(l), network.biasOffset(l), 0);
            System.arraycopy(
                    Bounded.narrow(reference.sums(l)), 0, parameters, network.biasOffset(l), network.fanOut(l));
        }
        return parameters;
    }

    private Comparison observe(float[] parameters) {
        return observe(parameters, row);
    }

    private Comparison observe(float[] parameters, int[] rows) {
        subject.restore(new State(parameters, probe.before().optimizer()));
        Quantity quantity = logits.place.quantity();
        float[] actual = quantity == Quantity.PREDICTION
                ? subject.predict(rows)
                : subject.train(rows, probe.batchSize(), probe.learningRate()).logits();
        return Comparison.ofLogits(
                network, quantity, reference(Bounded.widen(parameters)).logits(rows), actual);
    }

    private Backprop reference(double[] parameters) {
        return new Backprop(network, parameters, subject.setup.data());
    }
}
