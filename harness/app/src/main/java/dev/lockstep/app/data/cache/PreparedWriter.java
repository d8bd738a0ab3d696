package dev.lockstep.app.data.cache;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.support.Fingerprint;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.DataShape;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes examples as a {@link DataFile}, and describes them. */
final class PreparedWriter {
    private static final int CHUNK_VALUES = 1 << 16;
    private static final int MOST_POINTS = 500;

    private PreparedWriter() {}

    static DataInfo write(String name, Examples examples, Path file) throws IOException {
        Split split = examples.split();
        Examples.Rows rows = examples.rows();
        DataShape shape = new DataShape(
                rows.width(),
                examples.classes().size(),
                split.train().length,
                split.validation().length,
                split.test().length,
                rows instanceof Examples.Images images ? images.imageWidth() : 0);
        int[] order = split.order();
        int[] labels = new int[order.length];
        Arrays.setAll(labels, i -> examples.labels()[order[i]]);
        String hash;
        try (Fingerprint out = new Fingerprint(Files.newOutputStream(file))) {
            if (rows instanceof Examples.Images images) {
                DataFile.writeHead(Channels.newChannel(out), DataFile.Encoding.PIXEL, shape, labels);
                writeImages(images, order, out);
            } else {
                DataFile.writeHead(Channels.newChannel(out), DataFile.Encoding.FLOAT32, shape, labels);
                writeNumbers((Examples.Numbers) rows, order, out);
            }
            hash = out.finish();
        }
        int commonest = Split.commonest(Split.classCounts(split.train(), examples.labels()));
        return new DataInfo(
                name,
                hash,
                shape,
                examples.classes(),
                examples.preprocessing(),
                examples.notes(),
                share(commonest, split.test(), examples.labels()),
                share(commonest, split.validation(), examples.labels()),
                points(examples));
    }

    private static void writeImages(Examples.Images images, int[] order, OutputStream out) throws IOException {
        int width = images.width();
        int firstRows = images.first().length / width;
        ByteBuffer chunk = ByteBuffer.allocate(Math.max(width, CHUNK_VALUES * Float.BYTES));
        for (int row : order) {
            if (chunk.remaining() < width) {
                out.write(chunk.array(), 0, chunk.position());
                chunk.clear();
            }
            if (row < firstRows) {
                chunk.put(images.first(), row * width, width);
            } else {
                chunk.put(images.second(), (row - firstRows) * width, width);
            }
        }
        out.write(chunk.array(), 0, chunk.position());
    }

    private static void writeNumbers(Examples.Numbers numbers, int[] order, OutputStream out) throws IOException {
        int rowsPerChunk = Math.max(1, CHUNK_VALUES / numbers.width());
        float[] values = new float[rowsPerChunk * numbers.width()];
        ByteBuffer chunk = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int from = 0; from < order.length; from += rowsPerChunk) {
            int count = Math.min(rowsPerChunk, order.length - from);
            numbers.encode(order, from, count, values);
            chunk.asFloatBuffer().put(values);
            out.write(chunk.array(), 0, count * numbers.width() * Float.BYTES);
        }
    }

    private static double share(int label, int[] rows, int[] labels) {
        int[] counts = Split.classCounts(rows, labels);
        return label < counts.length ? (double) counts[label] / rows.length : 0;
    }

    private static List<DataInfo.Point> points(Examples examples) {
        List<DataInfo.Point> points = new ArrayList<>();
        if (examples.rows() instanceof Examples.Numbers numbers && numbers.width() == 2) {
            float[] xy = new float[2];
            for (boolean test : new boolean[] {false, true}) {
                int[] rows = test ? examples.split().test() : examples.split().train();
                int count = Math.min(rows.length, MOST_POINTS);
                for (int i = 0; i < count; i++) {
                    // One row from each stretch, at a shifting place, so that alternating classes all show.
                    int from = (int) ((long) i * rows.length / count);
                    int at = from + Math.floorMod((i * 0x9e3779b9) >> 8, rows.length / count);
                    numbers.encode(rows, at, 1, xy);
                    points.add(new DataInfo.Point(xy[0], xy[1], examples.labels()[rows[at]], test));
                }
            }
        }
        return points;
    }
}
