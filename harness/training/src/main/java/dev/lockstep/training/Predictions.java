package dev.lockstep.training;

import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import java.util.stream.IntStream;

/** One split's logits, and what the harness reads from them. All arithmetic here is float64. */
final class Predictions {
    private static final int ROWS_A_TALLY = 5000;

    /** Of some rows: their summed loss, and by class how many there are and how many were predicted. */
    private record Tally(double loss, int[] seen, int[] right) {}

    private final float[] logits;
    private final int[] labels;
    private final int outputs;
    private final int classes;
    private final boolean perceptron;
    private int[] rows;

    Predictions(Network network, DataFile file, int[] rows) {
        this.rows = rows;
        outputs = network.outputs();
        logits = new float[Math.multiplyExact(rows.length, outputs)];
        labels = file.data().labels();
        classes = file.shape().classes();
        perceptron = network.loss() == Loss.PERCEPTRON;
    }

    int[] rows() {
        return rows;
    }

    void reorder(int[] order) {
        rows = order;
    }

    /** For a trainer to fill, in the order of {@link #rows()}. */
    float[] logits() {
        return logits;
    }

    /** Gives the same bits on any number of threads. */
    Score score(int threads) {
        Tally[] tallies = new Tally[(rows.length + ROWS_A_TALLY - 1) / ROWS_A_TALLY];
        int shares = Math.min(threads, tallies.length);
        IntStream.range(0, shares).parallel().forEach(share -> {
            for (int index = share; index < tallies.length; index += shares) {
                tallies[index] = tallyFrom(index * ROWS_A_TALLY);
            }
        });
        int[] seen = new int[classes];
        int[] right = new int[classes];
        double loss = 0;
        for (Tally tally : tallies) {
            loss += tally.loss();
            for (int label = 0; label < classes; label++) {
                seen[label] += tally.seen()[label];
                right[label] += tally.right()[label];
            }
        }
        int allRight = 0;
        int present = 0;
        double recall = 0;
        for (int label = 0; label < classes; label++) {
            if (seen[label] > 0) {
                allRight += right[label];
                recall += (double) right[label] / seen[label];
                present++;
            }
        }
        return new Score(loss / rows.length, (double) allRight / rows.length, recall / present);
    }

    private Tally tallyFrom(int first) {
        int[] seen = new int[classes];
        int[] right = new int[classes];
        double loss = 0;
        for (int i = first; i < Math.min(rows.length, first + ROWS_A_TALLY); i++) {
            loss += tally(i, seen, right);
        }
        return new Tally(loss, seen, right);
    }

    /** Counts row {@code i} and returns its loss. A method of its own, so that it is compiled in the first epoch. */
    private double tally(int i, int[] seen, int[] right) {
        int actual = actual(i);
        int predicted = predicted(i);
        seen[actual]++;
        right[actual] += actual == predicted ? 1 : 0;
        if (perceptron) {
            return Math.max(0, -margin(i));
        }
        double largest = logits[i * outputs + predicted];
        return Math.log(sumOfExponentials(i, largest)) + (largest - logits[i * outputs + actual]);
    }

    int[] confusion() {
        int[] counts = new int[classes * classes];
        for (int i = 0; i < rows.length; i++) {
            counts[actual(i) * classes + predicted(i)]++;
        }
        return counts;
    }

    /** Whether this is a perceptron with every row strictly on its own side. */
    boolean separated() {
        for (int i = 0; perceptron && i < rows.length; i++) {
            if (!(margin(i) > 0)) {
                return false;
            }
        }
        return perceptron;
    }

    int actual(int i) {
        return labels[rows[i]];
    }

    /** A tie goes to the first class. */
    int predicted(int i) {
        if (perceptron) {
            return logits[i] > 0 ? 1 : 0;
        }
        int best = 0;
        for (int output = 1; output < outputs; output++) {
            if (logits[i * outputs + output] > logits[i * outputs + best]) {
                best = output;
            }
        }
        return best;
    }

    /** The probability of the predicted class; for the perceptron, the logistic function of its output's size. */
    double confidence(int i) {
        return perceptron
                ? 1 / (1 + Math.exp(-Math.abs(logits[i])))
                : 1 / sumOfExponentials(i, logits[i * outputs + predicted(i)]);
    }

    private double margin(int i) {
        return actual(i) == 1 ? logits[i] : -logits[i];
    }

    private double sumOfExponentials(int i, double largest) {
        double sum = 0;
        for (int output = 0; output < outputs; output++) {
            sum += Math.exp(logits[i * outputs + output] - largest);
        }
        return sum;
    }
}
