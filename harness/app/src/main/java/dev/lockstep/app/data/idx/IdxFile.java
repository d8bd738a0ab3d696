package dev.lockstep.app.data.idx;

import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.support.ReadErrors;
import dev.lockstep.app.support.Sha256;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** An IDX file of unsigned bytes. Whether it is gzipped is told from its content. */
public record IdxFile(String source, int[] dimensions, byte[] values) {
    private static final int BUFFER_BYTES = 1 << 16;

    private static final int FIRST_ALLOCATION = 1 << 26;
    private static final int UNSIGNED_BYTE = 8;
    private static final int MOST_DIMENSIONS = 4;

    public int rows() {
        return dimensions[0];
    }

    /** The number of values in each row. */
    public int width() {
        return values.length / rows();
    }

    public static IdxFile read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw ReadErrors.file(file, e);
        }
    }

    /** Whether the file starts as IDX or gzip does, which no text does. */
    public static boolean isLikely(Path file) {
        byte[] start = ReadErrors.start(file);
        return isGzip(start) || (start.length > 1 && start[0] == 0 && start[1] == 0);
    }

    public static IdxFile read(String source, byte[] content) {
        try {
            return read(source, new ByteArrayInputStream(content));
        } catch (IOException e) {
            throw ReadErrors.file(source, e);
        }
    }

    private static IdxFile read(String source, InputStream raw) throws IOException {
        InputStream buffered = new BufferedInputStream(raw, BUFFER_BYTES);
        buffered.mark(2);
        boolean gzip = isGzip(buffered.readNBytes(2));
        buffered.reset();
        try (DataInputStream in = new DataInputStream(gzip ? new GZIPInputStream(buffered, BUFFER_BYTES) : buffered)) {
            int[] dimensions = dimensions(source, in);
            byte[] values = values(source, in, size(source, dimensions));
            if (in.read() >= 0) {
                throw new BadInput(source + " goes on after the " + Names.count(dimensions[0], "row")
                        + " that its header counts. Get a fresh copy.");
            }
            return new IdxFile(source, dimensions, values);
        } catch (EOFException e) {
            throw new BadInput(source + " is cut off. Get a fresh copy.", e);
        } catch (ZipException e) {
            throw new BadInput(source + " is damaged gzip data (" + e.getMessage() + "). Get a fresh copy.", e);
        }
    }

    private static boolean isGzip(byte[] start) {
        return start.length > 1 && start[0] == 0x1f && start[1] == (byte) 0x8b;
    }

    private static int[] dimensions(String source, DataInputStream in) throws IOException {
        byte[] magic = in.readNBytes(4);
        if (magic.length < 4 || magic[0] != 0 || magic[1] != 0 || magic[3] < 1 || magic[3] > MOST_DIMENSIONS) {
            byte[] start = Arrays.copyOf(magic, ReadErrors.START_BYTES);
            int length = magic.length + in.readNBytes(start, magic.length, start.length - magic.length);
            String found = ReadErrors.describe(Arrays.copyOf(start, length));
            throw new BadInput(source + " is not an IDX file: found " + found + ". Get a fresh copy.");
        }
        if (magic[2] != UNSIGNED_BYTE) {
            throw new BadInput(source + " holds IDX values of type " + (magic[2] & 0xff)
                    + ". Save it as unsigned bytes, which are type 8.");
        }
        int[] dimensions = new int[magic[3]];
        for (int i = 0; i < dimensions.length; i++) {
            dimensions[i] = in.readInt();
        }
        return dimensions;
    }

    private static int size(String source, int[] dimensions) {
        double size = 1;
        for (int dimension : dimensions) {
            size *= (double) Integer.toUnsignedLong(dimension);
        }
        if (size == 0 || size > Limits.VALUES || dimensions[0] > Limits.ROWS) {
            throw new BadInput(source + " claims the shape " + shape(dimensions) + ". Lockstep takes from 1 to "
                    + Names.count(Limits.ROWS, "row") + " and up to " + Names.count(Limits.VALUES, "value") + ".");
        }
        return (int) size;
    }

    public static String shape(int[] dimensions) {
        return String.join(
                " x ",
                Arrays.stream(dimensions).mapToObj(Integer::toUnsignedString).toList());
    }

    /** Beyond a first allocation, memory follows what the file holds and not what its header claims. */
    private static byte[] values(String source, InputStream in, int size) throws IOException {
        byte[] values = new byte[Math.min(size, FIRST_ALLOCATION)];
        for (int done = 0; done < size; ) {
            if (done == values.length) {
                values = Arrays.copyOf(values, Math.min(size, 2 * done));
            }
            int read = in.read(values, done, Math.min(values.length - done, 4 * BUFFER_BYTES));
            if (read < 0) {
                throw new BadInput(source + " is cut off: its header promises " + Names.count(size, "value")
                        + " and it holds " + Names.count(done, "value") + ". Get a fresh copy.");
            }
            done += read;
        }
        return values;
    }

    /** The bytes before the values. */
    public byte[] header() {
        ByteBuffer header =
                ByteBuffer.allocate(4 + 4 * dimensions.length).putInt(UNSIGNED_BYTE << 8 | dimensions.length);
        for (int dimension : dimensions) {
            header.putInt(dimension);
        }
        return header.array();
    }

    /** Hashes the uncompressed content, because copies of one data set are compressed differently. */
    public String sha256() {
        return Sha256.hex(header(), values);
    }
}
