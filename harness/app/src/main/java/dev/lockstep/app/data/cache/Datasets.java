package dev.lockstep.app.data.cache;

import dev.lockstep.app.data.PreparedData;
import dev.lockstep.app.data.builtin.BuiltInDatasets;
import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.data.idx.IdxFile;
import dev.lockstep.app.data.preprocess.CsvDataset;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecWriter;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.ProgressListener;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** Turns a spec's {@code data} and {@code validation} into the file that workers read. */
public final class Datasets {
    private Datasets() {}

    /** Reads the source only if it, or the settings, changed since it was last prepared. */
    public static PreparedData prepare(Spec spec, ProgressListener progress) {
        return prepare(spec, Folders.cache(), progress);
    }

    public static PreparedData prepare(Spec spec, Path cacheFolder, ProgressListener progress) {
        DataSpec data = spec.data();
        double validation = spec.validation();
        PreparedCache cache = new PreparedCache(cacheFolder.resolve("prepared"), Clock.systemUTC());
        String settings = SpecWriter.inline(spec.toMap().get("data")) + " " + validation;
        // A built-in set has no sources, because code or a checksum fixes its content.
        List<Path> sources = data instanceof DataSpec.Idx idx ? IdxDataset.filesIn(idx.folder()) : data.files();
        return cache.get(data.title(), settings, sources, () -> switch (data) {
            case DataSpec.Csv csv -> CsvDataset.examples(csv, validation);
            case DataSpec.Idx _ ->
                IdxDataset.examples(sources.stream().map(IdxFile::read).toList(), List.of(), validation);
            case DataSpec.BuiltIn set -> BuiltInDatasets.examples(set, validation, cacheFolder, progress);
        });
    }
}
