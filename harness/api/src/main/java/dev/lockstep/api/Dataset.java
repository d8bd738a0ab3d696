package dev.lockstep.api;

/**
 * Every row that a trainer will be asked about, for training or for evaluation. Shared between trainers: read it only.
 *
 * @param features {@code [rows, width]} row-major, all finite
 * @param labels each row's class, counted from 0
 */
public record Dataset(int width, float[] features, int[] labels) {
    public Dataset {
        if (features.length != (long) width * labels.length) {
            throw new IllegalArgumentException(
                    features.length + " features are not " + labels.length + " rows of " + width);
        }
    }

    public int rows() {
        return labels.length;
    }
}
