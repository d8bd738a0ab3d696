package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.data.Preprocessing.Categorical;
import dev.lockstep.app.data.Preprocessing.Feature;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.data.csv.ColumnMapping;
import dev.lockstep.app.data.csv.ColumnSample;
import dev.lockstep.app.data.csv.CsvFile;
import dev.lockstep.app.data.csv.CsvFile.Expected;
import dev.lockstep.app.data.csv.MissingValues;
import dev.lockstep.app.data.csv.NumberStyle;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a user's CSV files, splits their rows and fits the preprocessing. */
public final class CsvDataset {
    private final DataSpec.Csv spec;
    private final CsvFile train;
    /** The features, then the label. */
    private final List<Column> columns = new ArrayList<>();

    private final List<String> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private CsvDataset(DataSpec.Csv spec) {
        this.spec = spec;
        this.train = open(spec);
    }

    public static CsvFile open(DataSpec.Csv spec) {
        CsvFile file = new CsvFile(
                spec.train(), new MissingValues(spec.missing()), spec.header(), spec.decimal(), Expected.NOTHING);
        if (file.columns().size() < 2) {
            throw new BadInput(file.path() + " has fewer than two columns. It needs features and a label, separated by"
                    + " commas, semicolons or tabs.");
        }
        return file;
    }

    public static Examples examples(DataSpec.Csv spec, double validation) {
        return new CsvDataset(spec).read(validation);
    }

    private Examples read(double validation) {
        chooseColumns();
        int featureCount = columns.size() - 1;
        Column label = columns.get(featureCount);

        DataFrame table = new DataFrame(columns);
        append(table, train);
        int trainingRows = table.rows();
        int trainingCodes = label.words().size();
        checkGuessedWords(trainingRows);
        if (spec.test() != null) {
            Expected expected = new Expected(train.columns(), train.numerals().thousands());
            append(table, new CsvFile(spec.test(), train.missing(), spec.header(), spec.decimal(), expected));
        }
        boolean declared = findAll("categorical", spec.categorical()).contains(train.positionOf(label.name()));
        ClassLabels labels = ClassLabels.of(table, featureCount, trainingCodes, trainingRows, declared);
        Split split = spec.test() == null
                ? Split.holdingOutTest(labels.ofRow(), validation)
                : Split.at(trainingRows, labels.ofRow(), validation);
        List<Feature> features = FeatureFitter.features(table, featureCount, split.train(), spec.scale());
        FeatureEncoder encoder = new FeatureEncoder(table, features);
        if (encoder.width() == 0) {
            throw new BadInput(train.path() + " has no feature with a value in the training rows.");
        }
        Examples.checkSize(train.path(), table.rows(), encoder.width());
        noteWhatWasDone(table, split, features);
        encoder.note(notes);
        Preprocessing preprocessing = new Preprocessing.Columns(
                train.columns(),
                label.name(),
                spec.missing(),
                spec.decimal(),
                train.numerals().thousands(),
                features);
        return new Examples(encoder, labels.ofRow(), labels.classes(), split, preprocessing, notes);
    }

    private void append(DataFrame table, CsvFile file) {
        List<String> names = columns.stream().map(Column::name).toList();
        notes.addAll(file.notes());
        table.append(file, ColumnMapping.positions(file, names, List.of(train.columns())), _ -> {});
    }

    private void chooseColumns() {
        int label = spec.label() == null ? train.lastColumn() : find("label", spec.label());
        Set<Integer> ignored = findAll("ignore", spec.ignore());
        Set<Integer> categorical = findAll("categorical", spec.categorical());
        if (label != CsvFile.ABSENT && ignored.contains(label)) {
            problems.add("data.ignore lists " + Names.quote(train.nameAt(label))
                    + ", which is the label. Set data.label to the column to predict.");
        }
        BadInput.throwIfAny(problems);
        for (int position = 0; position < train.width(); position++) {
            String name = train.nameAt(position);
            if (name.isEmpty() || position == label || ignored.contains(position)) {
                continue;
            }
            ColumnSample sample = train.sampleOf(name);
            if (categorical.contains(position)) {
                columns.add(new Column(name, Column.Kind.CATEGORIES, 0));
            } else {
                columns.add(Column.guessed(name, sample, train.numerals(), spec.scale() == DataSpec.Scale.STANDARD));
                if (sample.countsRows()) {
                    notes.add("The feature " + Names.quote(name)
                            + " counts the rows. If it is an identifier, list it under data.ignore.");
                }
            }
        }
        if (columns.isEmpty()) {
            throw new BadInput("data.ignore leaves no feature of " + train.path() + ". Keep at least one.");
        }
        columns.add(new Column(train.nameAt(label), Column.Kind.CLASSES, 0));
    }

    private Set<Integer> findAll(String key, List<String> names) {
        Set<Integer> positions = new HashSet<>();
        names.forEach(name -> positions.add(find(key, name)));
        return positions;
    }

    private int find(String key, String name) {
        int position = train.positionOfNameOrNumber(name);
        if (position != CsvFile.ABSENT) {
            return position;
        }
        if (key.equals("ignore") && train.hasIndex() && Names.fold(name).startsWith("unnamed:")) {
            return CsvFile.ABSENT;
        }
        problems.add("data." + key + " names " + Names.quote(name) + ", which is no column of " + train.path() + ". "
                + (train.hasHeader() ? "" : "The file was read as having no header. ")
                + Names.suggest(name, train.columns()));
        return CsvFile.ABSENT;
    }

    /** What the first rows suggested must hold for the whole file. */
    private void checkGuessedWords(int rows) {
        for (Column column : columns) {
            if (column.kind() != Column.Kind.WORDS) {
                continue;
            }
            Vocabulary words = column.words();
            Map<String, Integer> spellings = words.rowsBySpelling();
            if (ColumnSample.areNumeric(spellings)) {
                List<String> names = words.names();
                String stray = names.stream()
                        .filter(name -> !NumberStyle.looksNumeric(name))
                        .findFirst()
                        .orElse(names.get(0));
                problems.add(words.placeOf(names.indexOf(stray)) + column.at(train.positionOf(column.name()))
                        + Names.quote(stray) + " " + train.numerals().explain(stray));
            } else if (ColumnSample.identify(words.size(), rows - column.missing())) {
                problems.add(train.path() + ": the column " + Names.quote(column.name())
                        + " looks like an identifier or free text: it has "
                        + Names.count(words.size(), "different value")
                        + " in " + Names.count(rows, "row")
                        + ". List it under data.ignore, or data.categorical to keep it.");
            }
        }
        BadInput.throwIfAny(problems);
    }

    private void noteWhatWasDone(DataFrame table, Split split, List<Feature> features) {
        if (spec.label() == null) {
            notes.add("The label is the last column, "
                    + Names.quote(table.column(features.size()).name()) + ".");
        }
        if (table.unlabelled() > 0) {
            notes.add("Left out " + Names.count(table.unlabelled(), "row") + " with no label.");
        }
        if (spec.test() == null) {
            notes.add("Held out " + Names.count(split.test().length, "row") + " for testing, in proportion by class.");
        }
        List<String> encoded = new ArrayList<>();
        for (Feature feature : features) {
            if (feature instanceof Categorical categorical) {
                encoded.add(Names.quote(feature.column()) + " as "
                        + Names.count(categorical.categories().size(), "input"));
            }
        }
        if (!encoded.isEmpty()) {
            notes.add("Encoded one-hot: " + Names.list(encoded) + ".");
        }
        table.note(
                notes,
                "Joined spellings of one word, such as Yes and yes",
                i -> table.column(i).words().respelledRows());
    }
}
