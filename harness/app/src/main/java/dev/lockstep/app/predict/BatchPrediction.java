package dev.lockstep.app.predict;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.preprocess.NewRows;
import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.reference.ReferenceImplementation;
import dev.lockstep.training.Logits;
import dev.lockstep.training.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A file of new rows, classified by a stored model. It needs none of the implementations that trained it. */
public final class BatchPrediction {
    private static final int CHUNK_VALUES = 1 << 16;

    private final NewRows rows;
    private final List<String> classes;
    private final Task task;
    private final int outputs;
    private final Logits logits;

    /** Reads the whole file first, so that a mistake in it leaves no partial result. */
    public BatchPrediction(Path file, DataInfo data, Model model, float[] parameters, int threads) {
        rows = NewRows.read(file, data.preprocessing());
        classes = data.classes();
        task = Task.of(model.loss());
        outputs = model.outputs();
        if ((long) rows.count() * outputs > Limits.VALUES) {
            throw new BadInput(file + " would give over " + Names.count(Limits.VALUES, "value") + ". Split the file.");
        }
        logits = new Logits(rows.count(), outputs);
        int parts = Math.min(threads, rows.count());
        IntStream.range(0, parts)
                .parallel()
                .forEach(part -> forward(model, parameters, firstRow(part, parts), firstRow(part + 1, parts)));
    }

    private int firstRow(int part, int parts) {
        return (int) ((long) rows.count() * part / parts);
    }

    private void forward(Model model, float[] parameters, int first, int end) {
        int chunkRows = Math.max(1, CHUNK_VALUES / model.inputs());
        float[] inputs = new float[chunkRows * model.inputs()];
        // The reference reads its data afresh at each call, so one buffer serves every chunk.
        Dataset chunk = new Dataset(model.inputs(), inputs, new int[chunkRows]);
        try (Trainer trainer =
                new ReferenceImplementation().open(new ModelSetup(model, Optimizer.Sgd.PLAIN, parameters, chunk, 1))) {
            for (int from = first; from < end; from += chunkRows) {
                int count = Math.min(chunkRows, end - from);
                rows.encode(from, count, inputs);
                float[] result = new float[count * outputs];
                trainer.predict(IntStream.range(0, count).toArray(), result);
                System.arraycopy(result, 0, logits.values(), from * outputs, result.length);
            }
        }
        for (int i = first * outputs; i < end * outputs; i++) {
            if (!Float.isFinite(logits.values()[i])) {
                throw new BadInput(
                        "The model's output overflows on row " + (i / outputs + 1) + ". Check that row's values.");
            }
        }
    }

    public int count() {
        return rows.count();
    }

    public List<String> classes() {
        return classes;
    }

    /** Sentences that count what was filled in, and the categories that the model has not seen. */
    public List<String> notes() {
        return rows.notes();
    }

    /** The file's columns that are no features, such as ids. */
    public List<String> keptColumns() {
        return rows.keptColumns();
    }

    public List<String> kept(int row) {
        int width = rows.keptColumns().size();
        return rows.kept().subList(row * width, (row + 1) * width);
    }

    /** An index into {@link #classes}. A tie goes to the first. */
    public int prediction(int row) {
        return task.predictedClass(logits, row);
    }

    /** By class. Empty for a perceptron, whose output is no probability. */
    public double[] probabilities(int row) {
        return hasProbabilities() ? logits.softmax(row) : new double[0];
    }

    public boolean hasProbabilities() {
        return task.hasProbabilities();
    }
}
