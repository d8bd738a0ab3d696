package dev.lockstep.app.data.builtin;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.data.idx.IdxFile;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.support.ProgressListener;
import dev.lockstep.app.support.Resources;
import java.nio.file.Path;
import java.util.List;

/** The data sets that a spec names by a word. */
public final class BuiltInDatasets {
    private BuiltInDatasets() {}

    public static Examples examples(DataSpec.BuiltIn set, double validation, Path cache, ProgressListener progress) {
        return switch (set) {
            case FASHION_MNIST -> published(PublishedDataset.FASHION_MNIST, validation, cache, progress);
            case MNIST -> published(PublishedDataset.MNIST, validation, cache, progress);
            case FASHION_MNIST_MINI ->
                IdxDataset.examples(mini(), PublishedDataset.FASHION_MNIST.classNames(), validation);
            case OR -> SyntheticDatasets.truthTable(validation, 1, 1, 1, 0);
            case AND -> SyntheticDatasets.truthTable(validation, 1, 0, 0, 0);
            case XOR -> SyntheticDatasets.truthTable(validation, 0, 1, 1, 0);
            case BLOBS -> SyntheticDatasets.blobs(validation);
            case SPIRALS -> SyntheticDatasets.spirals(validation);
        };
    }

    private static Examples published(PublishedDataset set, double validation, Path cache, ProgressListener progress) {
        String mirror = System.getenv("LOCKSTEP_DATA_MIRROR");
        List<IdxFile> files = (mirror == null || mirror.isEmpty() ? set : set.from(mirror)).read(cache, progress);
        return IdxDataset.examples(files, set.classNames(), validation);
    }

    static List<IdxFile> mini() {
        return IdxDataset.NAMES.stream()
                .map(name -> "fashion-mnist-mini/" + name + ".gz")
                .map(file -> IdxFile.read(file, Resources.bytes(BuiltInDatasets.class, file)))
                .toList();
    }
}
