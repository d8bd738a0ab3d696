package dev.lockstep.app.data;

import dev.lockstep.app.data.cache.Datasets;
import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.DataFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.Assertions;

/** Writes sources into a folder and prepares them with a cache of their own. */
public record Fixtures(Path folder) {
    public record Loaded(DataInfo info, float[] features, int[] labels) {
        public float[] row(int row) {
            int width = info.shape().features();
            return Arrays.copyOfRange(features, row * width, (row + 1) * width);
        }
    }

    public Path write(String name, String text) {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public Path write(String name, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Spec spec(String... keys) {
        return SpecFile.load(write("spec.yaml", ""), List.of(keys), Purpose.RUN);
    }

    public Loaded load(String... keys) {
        PreparedData prepared = Datasets.prepare(spec(keys), folder.resolve("cache"), Watcher.SILENT);
        try {
            DataFile file = DataFile.read(prepared.file());
            return new Loaded(
                    prepared.info(), file.data().features(), file.data().labels());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Loads {@code t.csv} with this text. */
    public Loaded table(String text, String... keys) {
        write("t.csv", text);
        String[] all = new String[keys.length + 1];
        all[0] = "data=t.csv";
        System.arraycopy(keys, 0, all, 1, keys.length);
        return load(all);
    }

    /** The message of the refusal, without the folder. */
    public String refusal(Runnable action) {
        BadInput refused = Assertions.catchThrowableOfType(BadInput.class, action::run);
        Assertions.assertThat(refused).as("a refusal").isNotNull();
        return refused.getMessage().replace(folder + "/", "");
    }

    public static byte[] idx(int[] dimensions, int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * dimensions.length + values.length);
        bytes.putInt(0x800 + dimensions.length);
        Arrays.stream(dimensions).forEach(bytes::putInt);
        Arrays.stream(values).forEach(value -> bytes.put((byte) value));
        return bytes.array();
    }

    /** Three training images and one test image of 1 by 2 pixels, in the order of {@link IdxDataset#NAMES}. */
    public static List<byte[]> idxSet() {
        return List.of(
                idx(new int[] {3, 1, 2}, 0, 127, 128, 255, 51, 1),
                idx(new int[] {3}, 200, 7, 7),
                idx(new int[] {1, 1, 2}, 255, 0),
                idx(new int[] {1}, 200));
    }

    public void writeIdxSet(String directory) {
        for (int i = 0; i < IdxDataset.NAMES.size(); i++) {
            write(directory + "/" + IdxDataset.NAMES.get(i), idxSet().get(i));
        }
    }

    public static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
