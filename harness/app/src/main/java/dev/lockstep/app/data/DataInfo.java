package dev.lockstep.app.data;

import dev.lockstep.training.DataShape;
import java.util.List;

/**
 * What is kept of the data with each run.
 *
 * @param hash of the prepared rows, so it follows their values and split but not how the source was saved
 * @param classes each class's name, in the order of the outputs
 * @param notes sentences for the user on what was done to the data
 * @param commonestShare the test accuracy of always guessing the training rows' commonest class
 * @param validationCommonestShare the same on the validation rows, or 0 without any
 * @param points a bounded sample where there are exactly two features, else empty
 */
public record DataInfo(
        String name,
        String hash,
        DataShape shape,
        List<String> classes,
        Preprocessing preprocessing,
        List<String> notes,
        double commonestShare,
        double validationCommonestShare,
        List<Point> points) {

    /** A row as the network sees it, after scaling. */
    public record Point(float x, float y, int label, boolean test) {}

    /** A name for each of the network's inputs; empty for images. */
    public List<String> featureNames() {
        return preprocessing instanceof Preprocessing.Columns columns
                ? columns.features().stream()
                        .flatMap(feature -> feature.inputNames().stream())
                        .toList()
                : List.of();
    }
}
