package dev.lockstep.reference;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.api.model.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Cuts a setup down, so that a check's time and memory stay bounded. */
final class Downscaling {
    private Downscaling() {}

    /** Halves the widest layer until the network has at most this many parameters. */
    static Model narrowed(Model model, int mostParameters) {
        Model narrowed = model;
        while (narrowed.parameterCount() > mostParameters && Collections.max(narrowed.widths()) > 2) {
            List<Integer> widths = new ArrayList<>(narrowed.widths());
            int widest = Collections.max(widths);
            widths.set(widths.lastIndexOf(widest), (widest + 1) / 2);
            narrowed = narrowed.withWidths(widths);
        }
        return narrowed;
    }

    /** Keeps only the given rows, and evenly spaced features and units of the original. */
    static ModelSetup of(ModelSetup setup, Model model, int[] rows) {
        Dataset data = setup.data();
        int width = model.inputs();
        float[] features = new float[rows.length * width];
        int[] labels = new int[rows.length];
        int classes = model.loss() == Loss.PERCEPTRON ? 2 : model.outputs();
        for (int r = 0; r < rows.length; r++) {
            pick(
                    data.features(),
                    rows[r] * data.width(),
                    setup.model().inputShape(),
                    features,
                    r * width,
                    model.inputShape());
            labels[r] = data.labels()[rows[r]] % classes;
        }
        return new ModelSetup(
                model,
                setup.optimizer(),
                parameters(setup, model),
                new Dataset(width, features, labels),
                setup.threads());
    }

    private static float[] parameters(ModelSetup setup, Model model) {
        List<Tensor> whole = setup.model().parameters();
        List<Tensor> narrow = model.parameters();
        float[] kept = new float[model.parameterCount()];
        for (int t = 0; t < narrow.size(); t++) {
            Tensor source = whole.get(t);
            Tensor target = narrow.get(t);
            pick(setup.parameters(), source.offset(), source.shape(), kept, target.offset(), target.shape());
        }
        return kept;
    }

    /** Copies evenly spaced elements, along every axis, of one tensor to a smaller one. */
    private static void pick(
            float[] source, int from, List<Integer> sourceShape, float[] target, int to, List<Integer> targetShape) {
        if (sourceShape.equals(targetShape)) {
            System.arraycopy(source, from, target, to, Tensor.sizeOf(targetShape));
            return;
        }
        int available = sourceShape.getFirst();
        int wanted = targetShape.getFirst();
        List<Integer> sourceRest = sourceShape.subList(1, sourceShape.size());
        List<Integer> targetRest = targetShape.subList(1, targetShape.size());
        int sourceStride = Tensor.sizeOf(sourceRest);
        int targetStride = Tensor.sizeOf(targetRest);
        for (int i = 0; i < wanted; i++) {
            int start = from + spread(i, wanted, available) * sourceStride;
            if (targetRest.isEmpty()) {
                target[to + i] = source[start];
            } else {
                pick(source, start, sourceRest, target, to + i * targetStride, targetRest);
            }
        }
    }

    private static int spread(int index, int wanted, int available) {
        return (int) ((long) index * available / wanted);
    }
}
