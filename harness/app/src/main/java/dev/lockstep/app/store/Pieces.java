package dev.lockstep.app.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Little-endian numbers over consecutive rows of the piece table. No number lies across two rows. */
final class Pieces {
    private static final int PIECE_BYTES = 1 << 16;

    private Pieces() {}

    static final class Writer {
        private final Tables tables;
        private final ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        private long key;

        Writer(Tables tables, long firstKey) {
            this.tables = tables;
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
            return array(MemorySegment.ofArray(values), JAVA_FLOAT_UNALIGNED);
        }

        Writer ints(int[] values) {
            return array(MemorySegment.ofArray(values), JAVA_INT_UNALIGNED);
        }

        Writer bytes(byte[] values) {
            return array(MemorySegment.ofArray(values), JAVA_BYTE);
        }

        <T> void list(List<T> values, BiConsumer<Writer, T> element) {
            integer(values.size());
            values.forEach(value -> element.accept(this, value));
        }

        void flush() {
            tables.execute("INSERT INTO piece VALUES (?, ?)", key++, Arrays.copyOf(piece.array(), piece.position()));
            piece.clear();
        }

        private Writer array(MemorySegment array, ValueLayout element) {
            int width = (int) element.byteSize();
            integer((int) (array.byteSize() / width));
            for (long done = 0; done < array.byteSize(); ) {
                MemorySegment room = take(roomFor(width), array.byteSize() - done, width);
                MemorySegment.copy(
                        array,
                        element,
                        done,
                        room,
                        element.withOrder(ByteOrder.LITTLE_ENDIAN),
                        0,
                        room.byteSize() / width);
                done += room.byteSize();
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
            fill(MemorySegment.ofArray(values), JAVA_FLOAT_UNALIGNED);
            return values;
        }

        int[] ints() {
            int[] values = new int[integer()];
            fill(MemorySegment.ofArray(values), JAVA_INT_UNALIGNED);
            return values;
        }

        byte[] bytes() {
            byte[] values = new byte[integer()];
            fill(MemorySegment.ofArray(values), JAVA_BYTE);
            return values;
        }

        <T> List<T> list(Function<Reader, T> element) {
            List<T> values = new ArrayList<>();
            for (int left = integer(); left > 0; left--) {
                values.add(element.apply(this));
            }
            return values;
        }

        private void fill(MemorySegment array, ValueLayout element) {
            int width = (int) element.byteSize();
            for (long done = 0; done < array.byteSize(); ) {
                MemorySegment stored = take(unread(), array.byteSize() - done, width);
                MemorySegment.copy(
                        stored,
                        element.withOrder(ByteOrder.LITTLE_ENDIAN),
                        0,
                        array,
                        element,
                        done,
                        stored.byteSize() / width);
                done += stored.byteSize();
            }
        }

        private ByteBuffer unread() {
            if (!piece.hasRemaining()) {
                piece = ByteBuffer.wrap(pieces.next()).order(ByteOrder.LITTLE_ENDIAN);
            }
            return piece;
        }
    }

    /** Moves past as many of the wanted bytes as the piece has, in whole elements, and returns them. */
    private static MemorySegment take(ByteBuffer piece, long wanted, int width) {
        int bytes = (int) Math.min(wanted, piece.remaining() - piece.remaining() % width);
        MemorySegment taken = MemorySegment.ofBuffer(piece).asSlice(0, bytes);
        piece.position(piece.position() + bytes);
        return taken;
    }
}
