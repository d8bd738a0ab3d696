package dev.lockstep.reference;

import static dev.lockstep.reference.Bounded.ROUNDOFF;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import java.util.Arrays;

/** Each loss and its gradient in one row's logits. */
final class Losses {
    private Losses() {}

    static double mean(Network network, double[] logits, Dataset data, int[] rows) {
        int outputs = network.outputs();
        double sum = 0;
        for (int r = 0; r < rows.length; r++) {
            double[] z = Arrays.copyOfRange(logits, r * outputs, (r + 1) * outputs);
            int label = data.labels()[rows[r]];
            sum += network.loss() == Loss.PERCEPTRON ? Math.max(0, -sign(label) * z[0]) : logSumExp(z) - z[label];
        }
        return sum / rows.length;
    }

    /** Fills {@code gradient} with this row's share of the gradient of the mean over {@code rows} rows. */
    static void gradient(Loss loss, Bounded logits, int label, int rows, Bounded gradient) {
        double[] z = logits.value();
        if (loss == Loss.PERCEPTRON) {
            boolean onKink = Math.abs(z[0]) < logits.error()[0];
            gradient.set(0, sign(label) * z[0] <= 0 ? -sign(label) / rows : 0, onKink ? 1.0 / rows : 0);
            return;
        }
        double total = logSumExp(z);
        double oddsError = 2 * largest(logits.error());
        for (int k = 0; k < z.length; k++) {
            double p = Math.exp(z[k] - total);
            double inherited = oddsError > 1 ? 1 : p * (1 - p) * Math.expm1(oddsError);
            double own = p * (Bounded.sumRoundoff(z.length) + 4 * ROUNDOFF * (2 + Math.abs(total) + Math.abs(z[k])));
            double target = k == label ? 1 : 0;
            gradient.set(k, (p - target) / rows, (inherited + own + 2 * ROUNDOFF * target + Bounded.UNDERFLOW) / rows);
        }
    }

    private static double sign(int label) {
        return label == 0 ? -1 : 1;
    }

    private static double logSumExp(double[] z) {
        double largest = largest(z);
        double sum = 0;
        for (double logit : z) {
            sum += Math.exp(logit - largest);
        }
        return largest + Math.log(sum);
    }

    private static double largest(double[] values) {
        double largest = values[0];
        for (double value : values) {
            largest = Math.max(largest, value);
        }
        return largest;
    }
}
