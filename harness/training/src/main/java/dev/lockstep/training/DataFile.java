package dev.lockstep.training;

import dev.lockstep.api.Dataset;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/**
 * Prepared data, the only form in which a worker reads it. Little-endian: eight ints (the format, the encoding and the
 * shape), an int label for each row, then the features.
 */
public record DataFile(DataShape shape, Dataset data) {
    private static final int FORMAT = 0x4c4b4431;
    private static final int HEADER_BYTES = 8 * Integer.BYTES;
    private static final int CHUNK_BYTES = 1 << 18;

    public enum Encoding {
        FLOAT32,
        /** An unsigned byte, read as its value divided by 255. */
        PIXEL
    }

    /** Writes all that comes before the features; the caller then writes those, row by row, in that encoding. */
    public static void writeHead(WritableByteChannel out, Encoding encoding, DataShape shape, int[] labels)
            throws IOException {
        ByteBuffer head = littleEndian(HEADER_BYTES + labels.length * Integer.BYTES);
        head.asIntBuffer()
                .put(FORMAT)
                .put(encoding == Encoding.PIXEL ? 1 : 0)
                .put(shape.features())
                .put(shape.classes())
                .put(shape.trainRows())
                .put(shape.validationRows())
                .put(shape.testRows())
                .put(shape.imageWidth())
                .put(labels);
        while (head.hasRemaining()) {
            out.write(head);
        }
    }

    public static DataFile read(Path file) throws IOException {
        try (FileChannel in = FileChannel.open(file)) {
            ByteBuffer header = fill(in, littleEndian(HEADER_BYTES), HEADER_BYTES);
            if (header.getInt() != FORMAT) {
                throw new IOException(file + " is not prepared data; delete it and run again");
            }
            boolean pixels = header.getInt() == 1;
            DataShape shape = new DataShape(
                    header.getInt(),
                    header.getInt(),
                    header.getInt(),
                    header.getInt(),
                    header.getInt(),
                    header.getInt());
            int[] labels = new int[shape.rows()];
            readWords(in, MemorySegment.ofArray(labels));
            float[] features = new float[Math.multiplyExact(shape.rows(), shape.features())];
            if (pixels) {
                readPixels(in, features);
            } else {
                readWords(in, MemorySegment.ofArray(features));
            }
            return new DataFile(shape, new Dataset(shape.features(), features, labels));
        }
    }

    private static void readPixels(FileChannel in, float[] features) throws IOException {
        float[] levels = new float[256];
        for (int level = 0; level < levels.length; level++) {
            levels[level] = level / 255f;
        }
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int done = 0; done < features.length; ) {
            int count = Math.min(chunk.length, features.length - done);
            fill(in, ByteBuffer.wrap(chunk), count);
            expand(chunk, count, levels, features, done);
            done += count;
        }
    }

    private static void expand(byte[] pixels, int count, float[] levels, float[] features, int offset) {
        for (int i = 0; i < count; i++) {
            features[offset + i] = levels[pixels[i] & 0xff];
        }
    }

    /** Fills an array of ints or floats in chunks. Mapping the file would count it in the worker's peak memory. */
    private static void readWords(FileChannel in, MemorySegment array) throws IOException {
        ValueLayout word = ValueLayout.JAVA_INT_UNALIGNED;
        ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES);
        for (long done = 0; done < array.byteSize(); done += CHUNK_BYTES) {
            int count = (int) Math.min(CHUNK_BYTES, array.byteSize() - done);
            MemorySegment bytes = MemorySegment.ofBuffer(fill(in, chunk, count));
            MemorySegment.copy(
                    bytes, word.withOrder(ByteOrder.LITTLE_ENDIAN), 0, array, word, done, count / word.byteSize());
        }
    }

    private static ByteBuffer fill(FileChannel in, ByteBuffer buffer, int bytes) throws IOException {
        buffer.clear().limit(bytes);
        while (buffer.hasRemaining()) {
            if (in.read(buffer) < 0) {
                throw new IOException("The prepared data is cut off; delete it and run again");
            }
        }
        return buffer.flip();
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
