package dev.lockstep.reference;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * The training that a check follows. Epochs count from 0 and are asked for in turn, once each.
 *
 * @param order an epoch's rows in training order, equally many in every epoch
 */
public record TrainingPlan(int epochs, int batchSize, IntFunction<int[]> order, IntToDoubleFunction learningRate) {
    /** The first {@code rows} rows in file order, at a constant rate. */
    public static TrainingPlan inOrder(int epochs, int batchSize, int rows, double learningRate) {
        return new TrainingPlan(epochs, batchSize, epoch -> firstRows(rows), epoch -> learningRate);
    }

    static int[] firstRows(int count) {
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        return rows;
    }
}
