package dev.lockstep.training;

import dev.lockstep.api.model.Model;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model's outputs on one split, and what the harness reads from them. All arithmetic here is float64. */
final class Predictions {
    private static final int ROWS_PER_BLOCK = 5000;

    /**
     * What a {@link Metric} is computed from.
     *
     * @param predictions the rows themselves, for a metric that needs more than these sums
     * @param loss summed over the rows
     * @param seen the number of rows of each class
     * @param right the number of rows of each class that were predicted correctly
     */
    record Tally(Predictions predictions, int rows, double loss, int[] seen, int[] right) {
        private Tally plus(Tally other) {
            int[] allSeen = new int[seen.length];
            int[] allRight = new int[seen.length];
            for (int label = 0; label < seen.length; label++) {
                allSeen[label] = seen[label] + other.seen[label];
                allRight[label] = right[label] + other.right[label];
            }
            return new Tally(predictions, rows + other.rows, loss + other.loss, allSeen, allRight);
        }
    }

    private final Task task;
    private final Logits logits;
    private final int[] labels;
    private final int classes;
    private int[] rows;

    Predictions(Model model, DataFile file, int[] rows) {
        this.rows = rows;
        task = Task.of(model.loss());
        logits = new Logits(rows.length, model.outputs());
        labels = file.data().labels();
        classes = file.shape().classes();
    }

    int[] rows() {
        return rows;
    }

    void reorder(int[] order) {
        rows = order;
    }

    /** For a trainer to fill, in the order of {@link #rows()}. */
    float[] logits() {
        return logits.values();
    }

    /** Gives the same bits on any number of threads, because blocks of a fixed size are added in a fixed order. */
    Score score(int threads) {
        Tally[] blocks = new Tally[Math.ceilDiv(rows.length, ROWS_PER_BLOCK)];
        int shares = Math.min(threads, blocks.length);
        IntStream.range(0, shares).parallel().forEach(share -> {
            for (int block = share; block < blocks.length; block += shares) {
                blocks[block] = tallyBlock(block * ROWS_PER_BLOCK);
            }
        });
        Tally total = Stream.of(blocks).reduce(Tally::plus).orElseGet(() -> tallyBlock(0));
        return new Score(metric -> metric.appliesTo(task) ? metric.compute(total) : null);
    }

    private Tally tallyBlock(int first) {
        int end = Math.min(rows.length, first + ROWS_PER_BLOCK);
        int[] seen = new int[classes];
        int[] right = new int[classes];
        double loss = 0;
        for (int i = first; i < end; i++) {
            loss += tally(i, seen, right);
        }
        return new Tally(this, end - first, loss, seen, right);
    }

    /** Counts row {@code i} and returns its loss. It is a method of its own so that it is compiled in the first epoch. */
    private double tally(int i, int[] seen, int[] right) {
        int actual = actual(i);
        int predicted = predicted(i);
        seen[actual]++;
        right[actual] += actual == predicted ? 1 : 0;
        return task.loss(logits, i, actual, predicted);
    }

    int[] confusion() {
        int[] counts = new int[classes * classes];
        for (int i = 0; i < rows.length; i++) {
            counts[actual(i) * classes + predicted(i)]++;
        }
        return counts;
    }

    /** Whether no row would change the weights, so that further epochs could not either. */
    boolean separated() {
        for (int i = 0; i < rows.length; i++) {
            if (task.causesUpdate(logits, i, actual(i))) {
                return false;
            }
        }
        return true;
    }

    int actual(int i) {
        return labels[rows[i]];
    }

    int predicted(int i) {
        return task.predictedClass(logits, i);
    }

    double confidence(int i) {
        return task.confidence(logits, i);
    }
}
