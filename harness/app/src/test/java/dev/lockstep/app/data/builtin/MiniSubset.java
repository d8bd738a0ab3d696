package dev.lockstep.app.data.builtin;

import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.data.idx.IdxFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Makes fashion-mnist-mini from the full set: the first 600 training and 100 test images of each class. */
final class MiniSubset {
    private MiniSubset() {}

    static List<IdxFile> of(Path fullSet) {
        List<IdxFile> full =
                IdxDataset.filesIn(fullSet).stream().map(IdxFile::read).toList();
        return Stream.concat(first(600, full.get(0), full.get(1)), first(100, full.get(2), full.get(3)))
                .toList();
    }

    private static Stream<IdxFile> first(int perClass, IdxFile images, IdxFile labels) {
        ByteArrayOutputStream keptImages = new ByteArrayOutputStream();
        ByteArrayOutputStream keptLabels = new ByteArrayOutputStream();
        int[] seen = new int[10];
        for (int row = 0; row < labels.rows(); row++) {
            if (seen[labels.values()[row]]++ < perClass) {
                keptImages.write(images.values(), row * images.width(), images.width());
                keptLabels.write(labels.values()[row]);
            }
        }
        return Stream.of(
                new IdxFile("images", new int[] {keptLabels.size(), 28, 28}, keptImages.toByteArray()),
                new IdxFile("labels", new int[] {keptLabels.size()}, keptLabels.toByteArray()));
    }

    /** Takes the full set's folder and the folder to write to. */
    public static void main(String[] args) throws IOException {
        List<IdxFile> files = of(Path.of(args[0]));
        for (int i = 0; i < files.size(); i++) {
            try (OutputStream out =
                    new GZIPOutputStream(Files.newOutputStream(Path.of(args[1], IdxDataset.NAMES.get(i) + ".gz")))) {
                out.write(files.get(i).header());
                out.write(files.get(i).values());
            }
        }
    }
}
