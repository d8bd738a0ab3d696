package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.data.Preprocessing.Feature;
import dev.lockstep.app.data.Preprocessing.Numeric;
import dev.lockstep.app.data.csv.ColumnMapping;
import dev.lockstep.app.data.csv.CsvFile;
import dev.lockstep.app.data.csv.CsvFile.Expected;
import dev.lockstep.app.data.csv.MissingValues;
import dev.lockstep.app.data.idx.IdxFile;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows to classify, under a stored model's preprocessing.
 *
 * @param keptColumns the file's columns that are no features, such as ids
 * @param kept those columns' cells, row after row
 */
public record NewRows(
        int count, Examples.Rows inputs, List<String> keptColumns, List<String> kept, List<String> notes) {
    /** Writes the model's inputs for {@code count} rows, from row {@code first} on, to the start of {@code target}. */
    public void encode(int first, int count, float[] target) {
        for (int i = 0; i < count; i++) {
            inputs.encode(first + i, target, i * inputs.width());
        }
    }

    public static NewRows read(Path file, Preprocessing preprocessing) {
        return switch (preprocessing) {
            case Preprocessing.Pixels pixels ->
                IdxFile.isLikely(file) ? images(file, pixels) : pixelTable(file, pixels);
            case Preprocessing.Columns columns -> namedColumns(file, columns);
        };
    }

    private static NewRows namedColumns(Path file, Preprocessing.Columns columns) {
        Expected expected = new Expected(columns.header(), columns.thousands());
        CsvFile csv = new CsvFile(file, new MissingValues(columns.missing()), null, columns.decimal(), expected);
        List<String> wanted = columns.features().stream().map(Feature::column).toList();
        List<String> unlabelled = columns.header().stream()
                .filter(name -> !name.equals(columns.label()))
                .toList();
        int[] positions = ColumnMapping.positions(csv, wanted, List.of(columns.header(), unlabelled, wanted));
        return table(csv, positions, columns.features());
    }

    private static NewRows table(CsvFile csv, int[] positions, List<Feature> features) {
        DataFrame table = new DataFrame(features.stream()
                .map(feature -> feature instanceof Numeric numeric
                        ? new Column(numeric.column(), Column.Kind.NUMBERS, numeric.center())
                        : new Column(feature.column(), Column.Kind.OPEN_CATEGORIES, 0))
                .toList());
        BitSet used = new BitSet();
        Arrays.stream(positions).forEach(used::set);
        int[] others = IntStream.range(0, csv.width())
                .filter(position ->
                        !used.get(position) && (!csv.nameAt(position).isEmpty() || (position == 0 && csv.hasIndex())))
                .toArray();
        List<String> kept = new ArrayList<>();
        table.append(csv, positions, row -> {
            for (int position : others) {
                kept.add(row.text(position));
            }
        });
        FeatureEncoder encoder = new FeatureEncoder(table, features);
        List<String> names = Arrays.stream(others)
                .mapToObj(position -> csv.nameAt(position).isEmpty() ? "index" : csv.nameAt(position))
                .toList();
        List<String> notes = new ArrayList<>(csv.notes());
        encoder.note(notes);
        return new NewRows(table.rows(), encoder, names, kept, notes);
    }

    /** Reads a table with a column for each pixel, from 0 to 255. It may also have an id and a label. */
    private static NewRows pixelTable(Path file, Preprocessing.Pixels pixels) {
        CsvFile csv = new CsvFile(file, new MissingValues(DataSpec.Csv.DEFAULT_MISSING), null, null, Expected.NOTHING);
        List<String> names = csv.columns().stream()
                .filter(name -> !name.matches("(?i)label|class|(image.?)?id"))
                .toList();
        if (names.size() != pixels.count()) {
            throw new BadInput(
                    file + " has " + Names.count(names.size(), "column") + " and the model takes "
                            + Names.count(pixels.count(), "pixel")
                            + ". Give an IDX file of images, or a column for each pixel and at most two more, named id and label.");
        }
        for (String name : names) {
            for (String value : csv.sampleOf(name).values()) {
                double level = csv.numerals().parse(value);
                if (level < 0 || level > pixels.divisor() || level % 1 > 0) {
                    throw new BadInput(file + ": the column " + Names.quote(name) + " has the value " + value
                            + ". Give pixels as whole numbers from 0 to " + pixels.divisor()
                            + "; they are scaled here.");
                }
            }
        }
        return table(
                csv,
                names.stream().mapToInt(csv::positionOf).toArray(),
                names.stream()
                        .<Feature>map(name -> new Numeric(name, 0, 0, pixels.divisor()))
                        .toList());
    }

    private static NewRows images(Path file, Preprocessing.Pixels pixels) {
        IdxFile images = IdxFile.read(file);
        if (images.width() != pixels.count()) {
            throw new BadInput(file + " has the shape " + IdxFile.shape(images.dimensions())
                    + ", and the model takes images of " + Names.count(pixels.count(), "pixel") + ".");
        }
        Examples.Rows inputs = new Examples.Images(pixels, 0, images.values(), new byte[0]);
        return new NewRows(images.rows(), inputs, List.of(), List.of(), List.of());
    }
}
