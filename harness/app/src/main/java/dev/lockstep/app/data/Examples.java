package dev.lockstep.app.data;

import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.Arrays;
import java.util.List;

/**
 * A source read into memory and split, ready to be written as a prepared file.
 *
 * @param labels each row's class, in the source's order
 */
public record Examples(
        Rows rows, int[] labels, List<String> classes, Split split, Preprocessing preprocessing, List<String> notes) {

    /** Gives each row's inputs to the network. */
    public interface Rows {
        int width();

        /** Writes the inputs of one row to {@code target}, from the index {@code at}. */
        void encode(int row, float[] target, int at);
    }

    /** Images of unsigned bytes. The rows of {@code second} follow those of {@code first}. */
    public record Images(Preprocessing.Pixels pixels, int imageWidth, byte[] first, byte[] second) implements Rows {
        @Override
        public int width() {
            return pixels.count();
        }

        @Override
        public void encode(int row, float[] target, int at) {
            byte[] image = image(row);
            float divisor = pixels.divisor();
            for (int i = 0; i < image.length; i++) {
                target[at + i] = (image[i] & 0xff) / divisor;
            }
        }

        public byte[] image(int row) {
            int start = row * width();
            int from = start < first.length ? start : start - first.length;
            return Arrays.copyOfRange(start < first.length ? first : second, from, from + width());
        }
    }

    public static void checkSize(Object source, long rows, long features) {
        if (rows > Limits.ROWS || features > Limits.WIDTH || rows * features > Limits.VALUES) {
            throw new BadInput(
                    source + " comes to " + Names.count(rows, "row") + " of " + Names.count(features, "feature")
                            + " or more. The limits are " + Names.count(Limits.ROWS, "row") + ", "
                            + Names.count(Limits.WIDTH, "feature") + " and " + Names.count(Limits.VALUES, "value")
                            + " in all. Use fewer rows or columns.");
        }
    }
}
