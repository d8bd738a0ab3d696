package dev.lockstep.reference.float64;

import dev.lockstep.api.model.BuiltLayer;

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
    private SparseRows x = new SparseRows(new Bounded(0), 1);
    private boolean inRange = true;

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
        x = new SparseRows(input, inputs);
        Bounded y = new Bounded(x.rows * outputs);
        // One unit's weights stay in the cache while every row uses them.
        for (int unit = 0; unit < outputs; unit++) {
            for (int row = 0; row < x.rows; row++) {
                forward(row, unit, y);
            }
        }
        return y;
    }

    private void forward(int row, int unit, Bounded y) {
        int unitWeights = weights + unit * inputs;
        int[] column = x.column;
        double[] value = x.value;
        double sum = parameters[biases + unit];
        // The bias counts twice, because it can come first and then be in every partial sum.
        double magnitude = 2 * Math.abs(sum);
        for (int k = x.start[row], end = x.start[row + 1]; k < end; k++) {
            double product = parameters[unitWeights + column[k]] * value[k];
            sum += product;
            magnitude += Math.abs(product);
        }
        inRange &= magnitude < Bounded.LARGEST;
        int terms = x.start[row + 1] - x.start[row];
        double own = magnitude == 0 ? 0 : Bounded.sumRoundoff(terms) * magnitude + Bounded.UNDERFLOW;
        y.set(row * outputs + unit, sum, own + (x.exact ? 0 : inheritedError(row, unitWeights)));
    }

    private double inheritedError(int row, int unitWeights) {
        int[] column = x.column;
        double[] error = x.error;
        boolean[] startsRun = x.startsRun;
        double squares = 0;
        double run = 0;
        for (int k = x.start[row], end = x.start[row + 1]; k < end; k++) {
            if (startsRun[k]) {
                squares += run * run;
                run = 0;
            }
            run += Math.abs(parameters[unitWeights + column[k]]) * error[k];
        }
        return Math.sqrt(squares + run * run);
    }

    /** {@code dx = dy W} */
    @Override
    public Bounded backward(Bounded outputGradient) {
        SparseRows dy = new SparseRows(outputGradient, outputs);
        Bounded dx = new Bounded(dy.rows * inputs);
        InputSums sums = new InputSums();
        for (int row = 0; row < dy.rows; row++) {
            for (int k = dy.start[row]; k < dy.start[row + 1]; k++) {
                if (dy.startsRun[k]) {
                    sums.endRun();
                }
                sums.add(dy.column[k], dy.value[k], dy.error[k]);
            }
            sums.moveTo(dx, row);
        }
        return dx;
    }

    /** One row of {@code dx} while it is summed. All its sums grow side by side, which reads the weights in order. */
    private final class InputSums {
        private final double[] sum = new double[inputs];
        private final double[] magnitude = new double[inputs];
        private final double[] squares = new double[inputs];
        private final double[] run = new double[inputs];

        void add(int unit, double delta, double deltaError) {
            int unitWeights = weights + unit * inputs;
            for (int i = 0; i < sum.length; i++) {
                double w = parameters[unitWeights + i];
                sum[i] += w * delta;
                magnitude[i] += Math.abs(w * delta);
                run[i] += Math.abs(w) * deltaError;
            }
        }

        void endRun() {
            for (int i = 0; i < run.length; i++) {
                squares[i] += run[i] * run[i];
                run[i] = 0;
            }
        }

        void moveTo(Bounded dx, int row) {
            endRun();
            for (int i = 0; i < sum.length; i++) {
                inRange &= magnitude[i] < Bounded.LARGEST;
                dx.set(row * inputs + i, sum[i], Bounded.sumRoundoff(outputs) * magnitude[i] + Math.sqrt(squares[i]));
                sum[i] = 0;
                magnitude[i] = 0;
                squares[i] = 0;
            }
        }
    }

    /** {@code dW += dy^T x}, and {@code db} gains the sum of the rows of {@code dy}. */
    @Override
    public void addParameterGradient(Bounded outputGradient, int batchRows, Bounded gradient) {
        double roundoff = Bounded.sumRoundoff(batchRows);
        for (int unit = 0; unit < outputs; unit++) {
            for (int row = 0; row < x.rows; row++) {
                double delta = outputGradient.value()[row * outputs + unit];
                double deltaError = outputGradient.error()[row * outputs + unit] + roundoff * Math.abs(delta);
                if (deltaError != 0) {
                    addRow(row, unit, delta, deltaError, gradient);
                }
            }
        }
    }

    private void addRow(int row, int unit, double delta, double deltaError, Bounded gradient) {
        double[] value = gradient.value();
        double[] error = gradient.error();
        value[biases + unit] += delta;
        error[biases + unit] += deltaError;
        int unitWeights = weights + unit * inputs;
        int[] column = x.column;
        double[] input = x.value;
        double[] inputError = x.error;
        double largestDelta = Math.abs(delta) + deltaError;
        for (int k = x.start[row], end = x.start[row + 1]; k < end; k++) {
            int w = unitWeights + column[k];
            value[w] += delta * input[k];
            error[w] += deltaError * Math.abs(input[k]) + largestDelta * inputError[k];
        }
    }
}
