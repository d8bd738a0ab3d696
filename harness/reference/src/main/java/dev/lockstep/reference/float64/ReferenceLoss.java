package dev.lockstep.reference.float64;

import static dev.lockstep.reference.float64.Bounded.ROUNDOFF;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.model.Model;
import java.util.Arrays;

/** Each loss, and its gradient with respect to the logits. */
public final class ReferenceLoss {
    private ReferenceLoss() {}

    public static double mean(Model model, double[] logits, Dataset data, int[] rows) {
        int outputs = model.outputs();
        double sum = 0;
        for (int r = 0; r < rows.length; r++) {
            double[] z = Arrays.copyOfRange(logits, r * outputs, (r + 1) * outputs);
            int label = data.labels()[rows[r]];
            sum += model.loss() == Loss.PERCEPTRON ? Math.max(0, -sign(label) * z[0]) : logSumExp(z) - z[label];
        }
        return sum / rows.length;
    }

    /** These rows' share of the gradient of the mean loss over {@code batchRows} rows. */
    static Bounded gradient(Model model, Bounded logits, Dataset data, int[] rows, int batchRows) {
        int outputs = model.outputs();
        Bounded gradient = new Bounded(logits.length());
        for (int r = 0; r < rows.length; r++) {
            double[] z = Arrays.copyOfRange(logits.value(), r * outputs, (r + 1) * outputs);
            double[] error = Arrays.copyOfRange(logits.error(), r * outputs, (r + 1) * outputs);
            int label = data.labels()[rows[r]];
            Bounded row = switch (model.loss()) {
                case PERCEPTRON -> perceptronGradient(z, error, label, batchRows);
                case CROSS_ENTROPY -> crossEntropyGradient(z, error, label, batchRows);
            };
            row.copyTo(gradient, r * outputs);
        }
        return gradient;
    }

    private static Bounded perceptronGradient(double[] z, double[] error, int label, int rows) {
        Bounded gradient = new Bounded(z.length);
        boolean onKink = Math.abs(z[0]) < error[0];
        gradient.set(0, sign(label) * z[0] <= 0 ? -sign(label) / rows : 0, onKink ? 1.0 / rows : 0);
        return gradient;
    }

    private static Bounded crossEntropyGradient(double[] z, double[] error, int label, int rows) {
        Bounded gradient = new Bounded(z.length);
        double total = logSumExp(z);
        double oddsError = 2 * largest(error);
        for (int k = 0; k < z.length; k++) {
            double p = Math.exp(z[k] - total);
            double inherited = oddsError > 1 ? 1 : p * (1 - p) * Math.expm1(oddsError);
            double own = p * (Bounded.sumRoundoff(z.length) + 4 * ROUNDOFF * (2 + Math.abs(total) + Math.abs(z[k])));
            double target = k == label ? 1 : 0;
            gradient.set(k, (p - target) / rows, (inherited + own + 2 * ROUNDOFF * target + Bounded.UNDERFLOW) / rows);
        }
        return gradient;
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
