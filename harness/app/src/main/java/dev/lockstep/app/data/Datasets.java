package dev.lockstep.app.data;

import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecWriter;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Objects;

/** Turns a spec's {@code data} and {@code validation} into the file that workers read. */
public final class Datasets {
    private Datasets() {}

    /** Reads the source only if it, or the settings, changed since it was last prepared. */
    public static PreparedData prepare(Spec spec) {
        return prepare(spec, Folders.cache());
    }

    static PreparedData prepare(Spec spec, Path cacheFolder) {
        DataSpec data = spec.data();
        double validation = spec.validation();
        PreparedCache cache = new PreparedCache(cacheFolder.resolve("prepared"), Clock.systemUTC());
        String settings = SpecWriter.inline(spec.toMap().get("data")) + " " + validation;
        return switch (data) {
            case DataSpec.Csv csv -> {
                List<Path> files = csv.test() == null ? List.of(csv.train()) : List.of(csv.train(), csv.test());
                yield cache.get(data.title(), settings, files, () -> CsvSet.examples(csv, validation));
            }
            case DataSpec.Idx idx -> {
                List<Path> files = IdxSet.filesIn(idx.folder());
                yield cache.get(
                        data.title(),
                        settings,
                        files,
                        () -> IdxSet.examples(files.stream().map(IdxFile::read).toList(), List.of(), validation));
            }
            // A built-in set's content is fixed by code or by checksum, so no file can make it stale.
            case DataSpec.BuiltIn set ->
                cache.get(data.title(), settings, List.of(), () -> builtIn(set, validation, cacheFolder));
        };
    }

    private static Examples builtIn(DataSpec.BuiltIn set, double validation, Path cache) {
        return switch (set) {
            case FASHION_MNIST -> published(PublishedSet.FASHION_MNIST, validation, cache);
            case MNIST -> published(PublishedSet.MNIST, validation, cache);
            case FASHION_MNIST_MINI -> IdxSet.examples(mini(), PublishedSet.FASHION_MNIST.classNames(), validation);
            case OR -> ToySets.truthTable(validation, 1, 1, 1, 0);
            case AND -> ToySets.truthTable(validation, 1, 0, 0, 0);
            case XOR -> ToySets.truthTable(validation, 0, 1, 1, 0);
            case BLOBS -> ToySets.blobs(validation);
            case SPIRALS -> ToySets.spirals(validation);
        };
    }

    private static Examples published(PublishedSet set, double validation, Path cache) {
        String mirror = System.getenv("LOCKSTEP_DATA_MIRROR");
        List<IdxFile> files = (mirror == null || mirror.isEmpty() ? set : set.from(mirror)).read(cache);
        return IdxSet.examples(files, set.classNames(), validation);
    }

    static List<IdxFile> mini() {
        return IdxSet.NAMES.stream()
                .map(name -> {
                    String resource = "fashion-mnist-mini/" + name + ".gz";
                    try (InputStream in = Objects.requireNonNull(Datasets.class.getResourceAsStream(resource))) {
                        return IdxFile.read(resource, in);
                    } catch (IOException e) {
                        throw Unreadable.file(resource, e);
                    }
                })
                .toList();
    }

    static void checkSize(Object source, long rows, long features) {
        if (rows > Limits.ROWS || features > Limits.WIDTH || rows * features > Limits.VALUES) {
            throw new BadInput(
                    source + " comes to " + Names.count(rows, "row") + " of " + Names.count(features, "feature")
                            + " or more. The limits are " + Names.count(Limits.ROWS, "row") + ", "
                            + Names.count(Limits.WIDTH, "feature") + " and " + Names.count(Limits.VALUES, "value")
                            + " in all. Use fewer rows or columns.");
        }
    }
}
