package dev.lockstep.app.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Little-endian numbers over consecutive rows of the piece table. No number lies across two rows. */
final class Pieces {
    private static final int PIECE_BYTES = 1 << 16;

    private Pieces() {}

    /** Copies {@code count} elements of an array, from {@code from} on, to or from the buffer's position. */
    private interface Copy {
        void run(ByteBuffer buffer, int from, int count);
    }

    static final class Writer {
        private final Handle handle;
        private final ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        private long key;

        Writer(Handle handle, long firstKey) {
            this.handle = handle;
            key = firstKey;
        }

        Writer integer(int value) {
            roomFor(Integer.BYTES).putInt(value);
            return this;
        }

        Writer wide(long value) {
            roomFor(Long.BYTES).putLong(value);
            return this;
        }

        Writer real(double value) {
            return wide(Double.doubleToRawLongBits(value));
        }

        Writer floats(float[] values) {
            return array(
                    values.length,
                    Float.BYTES,
                    (to, from, count) -> to.asFloatBuffer().put(values, from, count));
        }

        Writer ints(int[] values) {
            return array(
                    values.length,
                    Integer.BYTES,
                    (to, from, count) -> to.asIntBuffer().put(values, from, count));
        }

        Writer bytes(byte[] values) {
            return array(values.length, 1, (to, from, count) -> to.slice().put(values, from, count));
        }

        <T> void list(List<T> values, BiConsumer<Writer, T> element) {
            integer(values.size());
            values.forEach(value -> element.accept(this, value));
        }

        void flush() {
            handle.execute("INSERT INTO piece VALUES (?, ?)", key++, Arrays.copyOf(piece.array(), piece.position()));
            piece.clear();
        }

        private Writer array(int length, int width, Copy copy) {
            integer(length);
            for (int done = 0; done < length; ) {
                done += copySome(roomFor(width), done, length, width, copy);
            }
            return this;
        }

        private ByteBuffer roomFor(int bytes) {
            if (piece.remaining() < bytes) {
                flush();
            }
            return piece;
        }
    }

    static final class Reader {
        private final Iterator<byte[]> pieces;
        private ByteBuffer piece = ByteBuffer.allocate(0);

        Reader(List<byte[]> pieces) {
            this.pieces = pieces.iterator();
        }

        int integer() {
            return unread().getInt();
        }

        long wide() {
            return unread().getLong();
        }

        double real() {
            return unread().getDouble();
        }

        float[] floats() {
            float[] values = new float[integer()];
            fill(
                    values.length,
                    Float.BYTES,
                    (in, from, count) -> in.asFloatBuffer().get(values, from, count));
            return values;
        }

        int[] ints() {
            int[] values = new int[integer()];
            fill(
                    values.length,
                    Integer.BYTES,
                    (in, from, count) -> in.asIntBuffer().get(values, from, count));
            return values;
        }

        byte[] bytes() {
            byte[] values = new byte[integer()];
            fill(values.length, 1, (in, from, count) -> in.slice().get(values, from, count));
            return values;
        }

        <T> List<T> list(Function<Reader, T> element) {
            List<T> values = new ArrayList<>();
            for (int left = integer(); left > 0; left--) {
                values.add(element.apply(this));
            }
            return values;
        }

        private void fill(int length, int width, Copy copy) {
            for (int done = 0; done < length; ) {
                done += copySome(unread(), done, length, width, copy);
            }
        }

        private ByteBuffer unread() {
            if (!piece.hasRemaining()) {
                piece = ByteBuffer.wrap(pieces.next()).order(ByteOrder.LITTLE_ENDIAN);
            }
            return piece;
        }
    }

    private static int copySome(ByteBuffer piece, int done, int length, int width, Copy copy) {
        int count = Math.min(length - done, piece.remaining() / width);
        copy.run(piece, done, count);
        piece.position(piece.position() + count * width);
        return count;
    }
}
