package dev.lockstep.reference.float64;

import dev.lockstep.api.model.BuiltLayer;
import java.util.Arrays;

/**
 * A dense layer, with {@code x} as {@code [rows, inputs]}, {@code W} as {@code [outputs, inputs]} and {@code y} as
 * {@code [rows, outputs]}.
 *
 * <p>A sum's own rounding is bounded from the magnitudes of its terms. The errors that it inherits from separate units
 * add as squares, since adding them outright would grow tenfold a layer and soon admit anything. Errors do add outright
 * where they are not independent: across rows, which can repeat, and across neighbouring units of equal value.
 */
final class ReferenceDense implements ReferenceLayer {
    private final double[] parameters;
    private final int weights;
    private final int biases;
    private final int inputs;
    private final int outputs;
    private SparseRow[] x = new SparseRow[0];
    private boolean inRange = true;

    /**
     * The elements of a row that are not certainly zero. After a ReLU, or in an image, that is about half of them.
     *
     * @param startsRun whether an element differs from its neighbour on the left, so that their errors are independent
     * @param exact whether no element has an error
     */
    private record SparseRow(
            int count, int[] index, double[] value, double[] error, boolean[] startsRun, boolean exact) {
        static SparseRow of(Bounded batch, int row, int width) {
            int[] index = new int[width];
            double[] value = new double[width];
            double[] error = new double[width];
            boolean[] startsRun = new boolean[width];
            boolean exact = true;
            boolean newRun = false;
            int count = 0;
            for (int i = 0, at = row * width; i < width; i++, at++) {
                newRun |= i > 0 && batch.value()[at] != batch.value()[at - 1];
                if (batch.value()[at] != 0 || batch.error()[at] != 0) {
                    index[count] = i;
                    value[count] = batch.value()[at];
                    error[count] = batch.error()[at];
                    exact &= error[count] == 0;
                    startsRun[count++] = newRun;
                    newRun = false;
                }
            }
            return new SparseRow(count, index, value, error, startsRun, exact);
        }
    }

    ReferenceDense(BuiltLayer layer, double[] parameters) {
        this.parameters = parameters;
        weights = layer.weight().offset();
        biases = layer.bias().offset();
        inputs = layer.inputs();
        outputs = layer.outputs();
    }

    @Override
    public boolean mixesRows() {
        return false;
    }

    @Override
    public boolean inRange() {
        return inRange;
    }

    /** {@code y = x W^T + b} */
    @Override
    public Bounded forward(Bounded input) {
        x = new SparseRow[input.length() / inputs];
        Bounded y = new Bounded(x.length * outputs);
        for (int row = 0; row < x.length; row++) {
            x[row] = SparseRow.of(input, row, inputs);
            for (int unit = 0; unit < outputs; unit++) {
                forward(x[row], unit, y, row * outputs + unit);
            }
        }
        return y;
    }

    private void forward(SparseRow row, int unit, Bounded y, int at) {
        int unitWeights = weights + unit * inputs;
        int[] index = row.index();
        double[] value = row.value();
        double sum = parameters[biases + unit];
        // The bias counts twice, because it can come first and then be in every partial sum.
        double magnitude = 2 * Math.abs(sum);
        for (int k = 0, count = row.count(); k < count; k++) {
            double product = parameters[unitWeights + index[k]] * value[k];
            sum += product;
            magnitude += Math.abs(product);
        }
        inRange &= magnitude < Bounded.LARGEST;
        double own = magnitude == 0 ? 0 : Bounded.sumRoundoff(row.count()) * magnitude + Bounded.UNDERFLOW;
        y.set(at, sum, own + (row.exact() ? 0 : inheritedError(row, unitWeights)));
    }

    private double inheritedError(SparseRow row, int unitWeights) {
        int[] index = row.index();
        double[] error = row.error();
        boolean[] startsRun = row.startsRun();
        double squares = 0;
        double run = 0;
        for (int k = 0, count = row.count(); k < count; k++) {
            if (startsRun[k]) {
                squares += run * run;
                run = 0;
            }
            run += Math.abs(parameters[unitWeights + index[k]]) * error[k];
        }
        return Math.sqrt(squares + run * run);
    }

    /** {@code dx = dy W} */
    @Override
    public Bounded backward(Bounded outputGradient) {
        Bounded dx = new Bounded(x.length * inputs);
        for (int row = 0; row < x.length; row++) {
            backward(SparseRow.of(outputGradient, row, outputs), dx, row * inputs);
        }
        return dx;
    }

    /** It builds the sums of all inputs side by side, so that it reads the weights in the order of memory. */
    private void backward(SparseRow dy, Bounded dx, int at) {
        double[] sum = new double[inputs];
        double[] magnitude = new double[inputs];
        double[] squares = new double[inputs];
        double[] run = new double[inputs];
        for (int k = 0; k < dy.count(); k++) {
            if (dy.startsRun()[k]) {
                endRuns(run, squares);
            }
            int unitWeights = weights + dy.index()[k] * inputs;
            double delta = dy.value()[k];
            double deltaError = dy.error()[k];
            for (int i = 0; i < sum.length; i++) {
                double w = parameters[unitWeights + i];
                sum[i] += w * delta;
                magnitude[i] += Math.abs(w * delta);
                run[i] += Math.abs(w) * deltaError;
            }
        }
        endRuns(run, squares);
        for (int i = 0; i < inputs; i++) {
            inRange &= magnitude[i] < Bounded.LARGEST;
            dx.set(at + i, sum[i], Bounded.sumRoundoff(outputs) * magnitude[i] + Math.sqrt(squares[i]));
        }
    }

    private static void endRuns(double[] run, double[] squares) {
        for (int i = 0; i < run.length; i++) {
            squares[i] += run[i] * run[i];
        }
        Arrays.fill(run, 0);
    }

    /** {@code dW += dy^T x}, and {@code db} gains the sum of the rows of {@code dy}. */
    @Override
    public void addParameterGradient(Bounded outputGradient, int batchRows, Bounded gradient) {
        double roundoff = Bounded.sumRoundoff(batchRows);
        // One unit's gradient stays in the cache while every row adds to it.
        for (int unit = 0; unit < outputs; unit++) {
            for (int row = 0; row < x.length; row++) {
                double delta = outputGradient.value()[row * outputs + unit];
                double deltaError = outputGradient.error()[row * outputs + unit] + roundoff * Math.abs(delta);
                if (deltaError != 0) {
                    addRow(x[row], unit, delta, deltaError, gradient);
                }
            }
        }
    }

    private void addRow(SparseRow row, int unit, double delta, double deltaError, Bounded gradient) {
        double[] value = gradient.value();
        double[] error = gradient.error();
        value[biases + unit] += delta;
        error[biases + unit] += deltaError;
        int unitWeights = weights + unit * inputs;
        int[] index = row.index();
        double[] input = row.value();
        double[] inputError = row.error();
        double largestDelta = Math.abs(delta) + deltaError;
        for (int k = 0, count = row.count(); k < count; k++) {
            int w = unitWeights + index[k];
            value[w] += delta * input[k];
            error[w] += deltaError * Math.abs(input[k]) + largestDelta * inputError[k];
        }
    }
}
