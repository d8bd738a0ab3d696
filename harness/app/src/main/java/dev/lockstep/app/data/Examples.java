package dev.lockstep.app.data;

import java.util.List;

/**
 * A source read into memory and split, ready to be written as a prepared file.
 *
 * @param labels each row's class, in the source's order
 */
record Examples(
        Rows rows, int[] labels, List<String> classes, Split split, Preprocessing preprocessing, List<String> notes) {

    sealed interface Rows {
        int width();
    }

    /** Unsigned bytes: the rows of {@code first}, then those of {@code second}. */
    record Images(int width, int imageWidth, byte[] first, byte[] second) implements Rows {}

    non-sealed interface Numbers extends Rows {
        /** Writes {@code count} rows, named by {@code rows} from index {@code from}, to the start of {@code target}. */
        void encode(int[] rows, int from, int count, float[] target);
    }
}
