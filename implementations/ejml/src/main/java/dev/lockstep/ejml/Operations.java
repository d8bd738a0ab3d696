package dev.lockstep.ejml;

import dev.lockstep.ejml.Tape.Operand;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;

/** The differentiable operations, each with its derivative beside it. */
final class Operations {
    private final Tape tape;
    private final Products products;

    Operations(Tape tape, int threads) {
        this.tape = tape;
        this.products = new Products(tape, threads);
    }

    Node multiply(Node a, Node b) {
        return tape.record(
                products.plain(a.value, b.value),
                new Operand(a, upstream -> products.rightTransposed(upstream, b.value)),
                new Operand(b, upstream -> products.leftTransposed(a.value, upstream)));
    }

    /** Adds {@code row} to every row of {@code a}. */
    Node addRow(Node a, Node row) {
        FMatrixRMaj sum = tape.matrixLike(a.value);
        int columns = sum.numCols;
        for (int start = 0; start < sum.getNumElements(); start += columns) {
            for (int column = 0; column < columns; column++) {
                sum.data[start + column] = a.value.data[start + column] + row.value.data[column];
            }
        }
        return tape.record(
                sum,
                new Operand(a, upstream -> upstream),
                new Operand(row, upstream -> CommonOps_FDRM.sumCols(upstream, tape.matrix(1, columns))));
    }

    Node relu(Node a) {
        return elementwise(a, x -> Math.max(x, 0), y -> Math.signum(y));
    }

    Node sigmoid(Node a) {
        return elementwise(a, x -> (float) (1 / (1 + Math.exp(-x))), y -> y * (1 - y));
    }

    Node tanh(Node a) {
        return elementwise(a, x -> (float) Math.tanh(x), y -> 1 - y * y);
    }

    /** The mean over rows of {@code logSumExp(row) - row[label]}. */
    Node crossEntropy(Node logits, int[] labels) {
        FMatrixRMaj z = logits.value;
        FMatrixRMaj slope = tape.matrixLike(z);
        double total = 0;
        for (int row = 0; row < z.numRows; row++) {
            float largest = Float.NEGATIVE_INFINITY;
            for (int column = 0; column < z.numCols; column++) {
                largest = Math.max(largest, z.get(row, column));
            }
            float sum = 0;
            for (int column = 0; column < z.numCols; column++) {
                float weight = (float) Math.exp(z.get(row, column) - largest);
                slope.set(row, column, weight);
                sum += weight;
            }
            for (int column = 0; column < z.numCols; column++) {
                slope.set(row, column, slope.get(row, column) / sum - (column == labels[row] ? 1 : 0));
            }
            total += Math.log(sum) + largest - z.get(row, labels[row]);
        }
        return meanOverRows(logits, total, slope);
    }

    /** The mean over rows of {@code max(0, -y*o)}, with slope {@code -y} at the kink. */
    Node perceptronLoss(Node outputs, int[] labels) {
        FMatrixRMaj slope = tape.matrixLike(outputs.value);
        double total = 0;
        for (int row = 0; row < slope.numRows; row++) {
            float sign = 2 * labels[row] - 1;
            float margin = sign * outputs.value.get(row);
            slope.set(row, margin <= 0 ? -sign : 0);
            total += Math.max(0, -margin);
        }
        return meanOverRows(outputs, total, slope);
    }

    private Node meanOverRows(Node a, double total, FMatrixRMaj slopeOfTotal) {
        int rows = a.value.numRows;
        FMatrixRMaj mean = tape.matrix(1, 1);
        mean.set(0, (float) (total / rows));
        return tape.record(mean, new Operand(a, upstream -> {
            FMatrixRMaj term = tape.matrixLike(slopeOfTotal);
            CommonOps_FDRM.scale(upstream.get(0) / rows, slopeOfTotal, term);
            return term;
        }));
    }

    private Node elementwise(Node a, FloatFunction function, FloatFunction slopeFromResult) {
        FMatrixRMaj result = map(a.value, function);
        return tape.record(result, new Operand(a, upstream -> {
            FMatrixRMaj term = map(result, slopeFromResult);
            CommonOps_FDRM.elementMult(term, upstream);
            return term;
        }));
    }

    private FMatrixRMaj map(FMatrixRMaj a, FloatFunction function) {
        FMatrixRMaj result = tape.matrixLike(a);
        for (int i = 0; i < result.getNumElements(); i++) {
            result.data[i] = function.apply(a.data[i]);
        }
        return result;
    }

    private interface FloatFunction {
        float apply(float x);
    }
}
