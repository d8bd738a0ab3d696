package dev.lockstep.dl4j;

import java.nio.FloatBuffer;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Bulk copies between Java arrays and ND4J's native memory; its own converters go element by element. */
final class Buffers {
    private Buffers() {}

    /** The elements of a contiguous float array, in its own order. Valid for as long as the array is. */
    static FloatBuffer of(INDArray array) {
        return new FloatPointer(array.data().addressPointer())
                .limit(array.length())
                .capacity(array.length())
                .asBuffer();
    }

    /** Copies a {@code [rows, columns]} matrix to {@code target}, row-major. */
    static void copyRows(INDArray matrix, float[] target, int offset) {
        FloatBuffer source = of(matrix);
        int rows = matrix.rows();
        int columns = matrix.columns();
        int rowStride = matrix.stride(0);
        int columnStride = matrix.stride(1);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                target[offset + row * columns + column] = source.get(row * rowStride + column * columnStride);
            }
        }
    }
}
