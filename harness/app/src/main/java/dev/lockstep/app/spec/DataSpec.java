package dev.lockstep.app.spec;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The spec's {@code data} key. Paths are absolute. */
public sealed interface DataSpec {
    /** A short name for tables and titles. */
    String title();

    /** The files or the folder that the spec names. */
    default List<Path> files() {
        return switch (this) {
            case Csv csv -> csv.test() == null ? List.of(csv.train()) : List.of(csv.train(), csv.test());
            case Idx idx -> List.of(idx.folder());
            case BuiltIn _ -> List.of();
        };
    }

    enum BuiltIn implements DataSpec {
        FASHION_MNIST,
        FASHION_MNIST_MINI,
        MNIST,
        OR,
        AND,
        XOR,
        BLOBS,
        SPIRALS;

        @Override
        public String title() {
            return ValueTypes.word(this).replace('_', '-');
        }
    }

    /** A folder with the four MNIST-style files. */
    record Idx(Path folder) implements DataSpec {
        @Override
        public String title() {
            return String.valueOf(folder.getFileName());
        }
    }

    /**
     * A table with a row for each example.
     *
     * @param test null to hold out a fifth of the rows
     * @param label null for the last column
     * @param header whether the first row names the columns; null to tell from the file
     * @param decimal the decimal mark; null to tell from the file
     */
    record Csv(
            Path train,
            @Nullable Path test,
            @Nullable String label,
            List<String> ignore,
            List<String> categorical,
            List<String> missing,
            Scale scale,
            @Nullable Boolean header,
            @Nullable Decimal decimal)
            implements DataSpec {
        public static final List<String> DEFAULT_MISSING = List.of("", "NA", "N/A", "NaN", "null", "?");

        public static Csv of(Path train) {
            return new Csv(train, null, null, List.of(), List.of(), DEFAULT_MISSING, Scale.STANDARD, null, null);
        }

        @Override
        public String title() {
            return String.valueOf(train.getFileName());
        }
    }

    enum Scale {
        NONE,
        STANDARD
    }

    enum Decimal {
        POINT,
        COMMA
    }
}
