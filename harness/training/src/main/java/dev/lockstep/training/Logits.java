package dev.lockstep.training;

import java.util.Arrays;

/**
 * A model's outputs for some rows.
 *
 * @param values row after row
 * @param width the number of outputs in a row
 */
public record Logits(float[] values, int width) {
    public Logits(int rows, int width) {
        this(new float[Math.multiplyExact(rows, width)], width);
    }

    float get(int row, int output) {
        return values[row * width + output];
    }

    /** A tie goes to the first output. */
    int argmax(int row) {
        int best = 0;
        for (int output = 1; output < width; output++) {
            if (get(row, output) > get(row, best)) {
                best = output;
            }
        }
        return best;
    }

    public double[] softmax(int row) {
        double largest = get(row, argmax(row));
        double sum = sumOfExponentials(row, largest);
        double[] probabilities = new double[width];
        Arrays.setAll(probabilities, output -> Math.exp(get(row, output) - largest) / sum);
        return probabilities;
    }

    /** The softmax's denominator. Subtracting the row's largest output keeps the sum from overflowing. */
    double sumOfExponentials(int row, double largest) {
        double sum = 0;
        for (int output = 0; output < width; output++) {
            sum += Math.exp(get(row, output) - largest);
        }
        return sum;
    }
}
