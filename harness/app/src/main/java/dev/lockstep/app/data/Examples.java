package dev.lockstep.app.data;

import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.List;

/**
 * A source read into memory and split, ready to be written as a prepared file.
 *
 * @param labels each row's class, in the source's order
 */
public record Examples(
        Rows rows, int[] labels, List<String> classes, Split split, Preprocessing preprocessing, List<String> notes) {

    public sealed interface Rows {
        int width();
    }

    /** Unsigned bytes: the rows of {@code first}, then those of {@code second}. */
    public record Images(int width, int imageWidth, byte[] first, byte[] second) implements Rows {}

    public non-sealed interface Numbers extends Rows {
        /** Writes {@code count} rows, named by {@code rows} from index {@code from}, to the start of {@code target}. */
        void encode(int[] rows, int from, int count, float[] target);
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
