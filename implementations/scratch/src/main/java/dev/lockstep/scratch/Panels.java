package dev.lockstep.scratch;

import java.util.Arrays;

/**
 * The layout of a weight matrix, kept between steps as the kernels read it: cut into panels of columns, each panel
 * row-major. A row of biases follows the weights' rows. Offsets count from the matrix's start, so one layout serves the
 * weights, their gradient and the optimizer's moments.
 */
final class Panels {
    final int rows;
    final int columns;

    /** The width of every panel but the last. */
    final int fullWidth;

    private final int padded;

    Panels(int rows, int columns, int lanes) {
        this.rows = rows;
        this.columns = columns;
        fullWidth = Sizes.PANEL_VECTORS * lanes;
        padded = Sizes.padded(columns, lanes);
    }

    int count() {
        return Sizes.ceilDiv(padded, fullWidth);
    }

    int width(int panel) {
        return Math.min(fullWidth, padded - panel * fullWidth);
    }

    /** The width without padding. */
    int used(int panel) {
        return Math.min(fullWidth, columns - panel * fullWidth);
    }

    int biasRow() {
        return Sizes.roundUp(rows, Sizes.TILE_ROWS);
    }

    long size() {
        return (long) height() * padded;
    }

    int at(int panel, int row) {
        return panel * fullWidth * height() + row * width(panel);
    }

    /** Copies in a layer's {@code W} as {@code [columns, rows]} and its biases, and clears the padding. */
    void pack(float[] flat, int from, float[] m, int start) {
        Arrays.fill(m, start, start + (int) size(), 0);
        for (int column = 0; column < columns; column++) {
            int panel = column / fullWidth;
            int top = start + at(panel, 0) + column % fullWidth;
            copy(flat, from + column * rows, 1, m, top, width(panel), rows);
            m[top + biasRow() * width(panel)] = flat[from + columns * rows + column];
        }
    }

    void unpack(float[] m, int start, float[] flat, int from) {
        for (int column = 0; column < columns; column++) {
            int panel = column / fullWidth;
            int top = start + at(panel, 0) + column % fullWidth;
            copy(m, top, width(panel), flat, from + column * rows, 1, rows);
            flat[from + columns * rows + column] = m[top + biasRow() * width(panel)];
        }
    }

    private static void copy(float[] source, int from, int fromStep, float[] target, int to, int toStep, int count) {
        for (int i = 0; i < count; i++) {
            target[to + i * toStep] = source[from + i * fromStep];
        }
    }

    private int height() {
        return biasRow() + Sizes.TILE_ROWS;
    }
}
