package dev.lockstep.app.data.builtin;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.spec.DataSpec;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Generated sets with two features, whose decision boundaries can be drawn. They have the same bits on every machine. */
final class SyntheticDatasets {
    private static final int TRAIN_PER_CLASS = 200;
    private static final int TEST_PER_CLASS = 100;

    private SyntheticDatasets() {}

    private record Plane(float[] xy) implements Examples.Rows {
        @Override
        public int width() {
            return 2;
        }

        @Override
        public void encode(int row, float[] target, int at) {
            System.arraycopy(xy, 2 * row, target, at, 2);
        }
    }

    /** @param truth the value at (1, 1), (1, -1), (-1, 1) and (-1, -1), each 0 or 1 */
    static Examples truthTable(double validation, int... truth) {
        int[] all = Split.range(0, truth.length);
        return new Examples(
                new Plane(new float[] {1, 1, 1, -1, -1, 1, -1, -1}),
                truth,
                List.of("false", "true"),
                new Split(all, validation > 0 ? all : new int[0], all),
                unscaled(),
                List.of("The four corners are the whole truth table, so they are used to train and to evaluate."));
    }

    /** Three round clouds that overlap a little. */
    static Examples blobs(double validation) {
        return polar(3, 0.4, validation, (label, along) -> new double[] {1, label / 3.0});
    }

    /** Two arms of one and a half turns. */
    static Examples spirals(double validation) {
        return polar(
                2, 0.05, validation, (label, along) -> new double[] {0.2 + 1.8 * along, label / 2.0 + 1.5 * along});
    }

    private interface Curve {
        /** The radius, and the angle in turns, at {@code along} from 0 to 1. */
        double[] at(int label, double along);
    }

    private static Examples polar(int classes, double noise, double validation, Curve curve) {
        int[] labels = new int[classes * (TRAIN_PER_CLASS + TEST_PER_CLASS)];
        float[] xy = new float[2 * labels.length];
        Random random = new Random(classes);
        for (int row = 0; row < labels.length; row++) {
            labels[row] = row % classes;
            double[] point = curve.at(labels[row], random.nextDouble());
            double angle = 2 * Math.PI * point[1];
            xy[2 * row] = (float) (point[0] * StrictMath.cos(angle) + noise * random.nextGaussian());
            xy[2 * row + 1] = (float) (point[0] * StrictMath.sin(angle) + noise * random.nextGaussian());
        }
        return new Examples(
                new Plane(xy),
                labels,
                IntStream.range(0, classes).mapToObj(Integer::toString).toList(),
                Split.at(classes * TRAIN_PER_CLASS, labels, validation),
                unscaled(),
                List.of());
    }

    private static Preprocessing unscaled() {
        return new Preprocessing.Columns(
                List.of("x", "y", "label"),
                "label",
                DataSpec.Csv.DEFAULT_MISSING,
                null,
                null,
                List.of(new Preprocessing.Numeric("x", 0, 0, 1), new Preprocessing.Numeric("y", 0, 0, 1)));
    }
}
