package dev.lockstep.reference.float64;

/**
 * A batch in compressed sparse row form, without the elements that are certainly zero. After a ReLU, or in an image,
 * those are about half of them. Row {@code r} has the entries from {@code start[r]} up to {@code start[r + 1]}.
 */
final class SparseRows {
    final int rows;
    final int[] start;
    final int[] column;
    final double[] value;
    final double[] error;
    /** Whether an entry's value differs from its left neighbour's, which makes their errors independent. */
    final boolean[] startsRun;
    /** Whether no entry has an error, as is so for the data. */
    final boolean exact;

    SparseRows(Bounded batch, int width) {
        double[] values = batch.value();
        double[] errors = batch.error();
        rows = values.length / width;
        start = new int[rows + 1];
        column = new int[values.length];
        value = new double[values.length];
        error = new double[values.length];
        startsRun = new boolean[values.length];
        boolean anyError = false;
        int count = 0;
        for (int row = 0, at = 0; row < rows; row++) {
            boolean newRun = false;
            for (int i = 0; i < width; i++, at++) {
                newRun |= i > 0 && values[at] != values[at - 1];
                if (values[at] != 0 || errors[at] != 0) {
                    column[count] = i;
                    value[count] = values[at];
                    error[count] = errors[at];
                    startsRun[count++] = newRun;
                    anyError |= errors[at] != 0;
                    newRun = false;
                }
            }
            start[row + 1] = count;
        }
        exact = !anyError;
    }
}
