package dev.lockstep.training;

import java.io.Serializable;

/**
 * The layout of prepared data, whose rows are the training split, then the validation split, then the test split.
 *
 * @param imageWidth pixels across where each row is a grey image, else 0
 */
public record DataShape(int features, int classes, int trainRows, int validationRows, int testRows, int imageWidth)
        implements Serializable {

    public int rows() {
        return trainRows + validationRows + testRows;
    }

    public int firstTestRow() {
        return trainRows + validationRows;
    }
}
