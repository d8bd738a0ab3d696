package dev.lockstep.reference;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Setup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Cuts a setup down, so that a check's time and memory stay bounded. */
final class Reduction {
    private Reduction() {}

    /** Halves the widest layer until the network has at most this many parameters. */
    static Network narrowed(Network network, int mostParameters) {
        Network narrowed = network;
        while (narrowed.parameterCount() > mostParameters && Collections.max(narrowed.widths()) > 2) {
            List<Integer> widths = new ArrayList<>(narrowed.widths());
            int widest = Collections.max(widths);
            widths.set(widths.lastIndexOf(widest), (widest + 1) / 2);
            narrowed = new Network(widths, network.activation(), network.loss());
        }
        return narrowed;
    }

    /** The given rows alone, on evenly spaced features and units of the original. */
    static Setup of(Setup setup, Network network, int[] rows) {
        Dataset data = setup.data();
        int width = network.inputs();
        float[] features = new float[rows.length * width];
        int[] labels = new int[rows.length];
        int classes = network.loss() == Loss.PERCEPTRON ? 2 : network.outputs();
        for (int r = 0; r < rows.length; r++) {
            pick(data.features(), rows[r] * data.width(), data.width(), features, r * width, width);
            labels[r] = data.labels()[rows[r]] % classes;
        }
        return new Setup(
                network,
                setup.optimizer(),
                parameters(setup, network),
                new Dataset(width, features, labels),
                setup.threads());
    }

    private static float[] parameters(Setup setup, Network network) {
        Network whole = setup.network();
        float[] source = setup.parameters();
        float[] kept = new float[network.parameterCount()];
        for (int l = 0; l < network.layers(); l++) {
            int in = network.fanIn(l);
            int out = network.fanOut(l);
            for (int unit = 0; unit < out; unit++) {
                int row = whole.weightOffset(l) + spread(unit, out, whole.fanOut(l)) * whole.fanIn(l);
                pick(source, row, whole.fanIn(l), kept, network.weightOffset(l) + unit * in, in);
            }
            pick(source, whole.biasOffset(l), whole.fanOut(l), kept, network.biasOffset(l), out);
        }
        return kept;
    }

    private static void pick(float[] source, int from, int available, float[] target, int to, int wanted) {
        if (wanted == available) {
            System.arraycopy(source, from, target, to, wanted);
            return;
        }
        for (int i = 0; i < wanted; i++) {
            target[to + i] = source[from + spread(i, wanted, available)];
        }
    }

    private static int spread(int index, int wanted, int available) {
        return (int) ((long) index * available / wanted);
    }
}
