package dev.lockstep.app.data.cache;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.support.Fingerprint;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.DataShape;
import java.io.BufferedOutputStream;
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
import java.util.stream.IntStream;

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
        Fingerprint fingerprint = new Fingerprint(Files.newOutputStream(file));
        try (OutputStream out = new BufferedOutputStream(fingerprint, CHUNK_VALUES * Float.BYTES)) {
            if (rows instanceof Examples.Images images) {
                DataFile.writeHead(Channels.newChannel(out), DataFile.Encoding.PIXEL, shape, labels);
                for (int row : order) {
                    out.write(images.image(row));
                }
            } else {
                DataFile.writeHead(Channels.newChannel(out), DataFile.Encoding.FLOAT32, shape, labels);
                writeNumbers(rows, order, out);
            }
        }
        int[] counts = Split.classCounts(split.train(), examples.labels());
        int commonest = IntStream.range(0, counts.length).reduce(0, (best, i) -> counts[i] > counts[best] ? i : best);
        return new DataInfo(
                name,
                fingerprint.finish(),
                shape,
                examples.classes(),
                examples.preprocessing(),
                examples.notes(),
                share(commonest, split.test(), examples.labels()),
                share(commonest, split.validation(), examples.labels()),
                points(examples));
    }

    private static void writeNumbers(Examples.Rows numbers, int[] order, OutputStream out) throws IOException {
        int rowsPerChunk = Math.max(1, CHUNK_VALUES / numbers.width());
        float[] values = new float[rowsPerChunk * numbers.width()];
        ByteBuffer chunk = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int from = 0; from < order.length; from += rowsPerChunk) {
            int count = Math.min(rowsPerChunk, order.length - from);
            for (int i = 0; i < count; i++) {
                numbers.encode(order[from + i], values, i * numbers.width());
            }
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
        if (!(examples.rows() instanceof Examples.Images) && examples.rows().width() == 2) {
            float[] xy = new float[2];
            for (boolean test : new boolean[] {false, true}) {
                int[] rows = test ? examples.split().test() : examples.split().train();
                int count = Math.min(rows.length, MOST_POINTS);
                for (int i = 0; i < count; i++) {
                    // The offset within each interval varies, so that classes that alternate are all sampled.
                    int from = (int) ((long) i * rows.length / count);
                    int at = from + Math.floorMod((i * 0x9e3779b9) >> 8, rows.length / count);
                    examples.rows().encode(rows[at], xy, 0);
                    points.add(new DataInfo.Point(xy[0], xy[1], examples.labels()[rows[at]], test));
                }
            }
        }
        return points;
    }
}
