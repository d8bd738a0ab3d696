package dev.lockstep.app.spec;

import dev.lockstep.app.spec.DataSpec.BuiltIn;
import dev.lockstep.app.spec.ValueTypes.Choice;
import dev.lockstep.app.spec.ValueTypes.ListOf;
import dev.lockstep.app.support.Names;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the {@code data} key. */
final class DataKeys implements ValueType<DataSpec> {
    private static final ValueType<List<String>> COLUMNS =
            new ListOf<>(new ValueTypes.Text(false), 0, Limits.WIDTH, false);

    static final Key<Path> TRAIN = new Key<>("train", new ValueTypes.Location(), "A CSV file of training rows.");
    static final Key<Path> TEST = Key.clearable(
            "test",
            new ValueTypes.Location(),
            "A CSV file of test rows. Default: a stratified fifth of the training file.");
    static final Key<String> LABEL = new Key<>(
            "label", new ValueTypes.Text(false), "The column to predict, by name or number. Default: the last.");
    static final Key<List<String>> IGNORE = Key.clearable("ignore", COLUMNS, "Columns to leave out, such as ids.");
    static final Key<List<String>> CATEGORICAL = Key.clearable(
            "categorical", COLUMNS, "Columns to encode one-hot. Columns of words are, without being listed.");
    static final Key<List<String>> MISSING = new Key<>(
            "missing",
            new ListOf<>(new ValueTypes.Text(true), 0, Limits.CLASSES, false),
            "The words for no value; an empty cell always is one. Default: NA, N/A, NaN, null and ?.");
    static final Key<DataSpec.Scale> SCALE = new Key<>(
            "scale",
            new Choice<>(DataSpec.Scale.class),
            "standard uses the training rows' mean and standard deviation. Default: standard.");
    static final Key<Boolean> HEADER = Key.clearable(
            "header", new ValueTypes.Flag(), "Whether the first row names the columns. Default: told from the file.");
    static final Key<DataSpec.Decimal> DECIMAL = Key.clearable(
            "decimal", new Choice<>(DataSpec.Decimal.class), "The decimal mark. Default: told from the file.");
    static final Key<Path> IDX =
            new Key<>("idx", new ValueTypes.Location(), "A folder with the four MNIST-style files.");

    private static final MappingType SECTION =
            new MappingType(List.of(TRAIN, TEST, LABEL, IGNORE, CATEGORICAL, MISSING, SCALE, HEADER, DECIMAL, IDX));
    private static final List<String> TABLE_ENDINGS = List.of(".csv", ".tsv", ".txt", ".data");

    /** Turns the short form {@code data: table.csv} into its mapping. */
    static SpecNode spelledOut(SpecNode node) {
        if (node instanceof SpecNode.Scalar scalar
                && TABLE_ENDINGS.stream().anyMatch(scalar.text().toLowerCase(Locale.ROOT)::endsWith)) {
            return new SpecNode.Mapping(node.place(), List.of(new SpecNode.Entry(node.place(), TRAIN.name(), node)));
        }
        return node;
    }

    @Override
    public DataSpec read(SpecNode node, String key, ParseContext reading) {
        for (BuiltIn set : BuiltIn.values()) {
            if (node instanceof SpecNode.Scalar scalar && Names.fold(set.name()).equals(Names.fold(scalar.text()))) {
                return set;
            }
        }
        if (!(spelledOut(node) instanceof SpecNode.Mapping mapping)) {
            throw new SpecError(
                    node.place(),
                    "data takes a built-in set, {train: FILE} or {idx: FOLDER}, not " + node.describe() + ". "
                            + Names.suggest(node instanceof SpecNode.Scalar scalar ? scalar.text() : "", titles()));
        }
        ParsedMapping values = SECTION.read(mapping, key, reading);
        Path mistaken = Path.of("");
        if (values.has(IDX)) {
            for (String other : values.written()) {
                if (!other.equals(IDX.name())) {
                    reading.add(values.placeOf(other), "data." + other + " is for CSV files. Remove it, or data.idx.");
                }
            }
            return new DataSpec.Idx(values.or(IDX, mistaken));
        }
        if (!values.has(TRAIN)) {
            throw new SpecError(node.place(), "data needs train: FILE or idx: FOLDER. Built-in sets take no settings.");
        }
        return new DataSpec.Csv(
                values.or(TRAIN, mistaken),
                values.get(TEST),
                values.get(LABEL),
                values.or(IGNORE, List.of()),
                values.or(CATEGORICAL, List.of()),
                values.or(MISSING, DataSpec.Csv.DEFAULT_MISSING),
                values.or(SCALE, DataSpec.Scale.STANDARD),
                values.get(HEADER),
                values.get(DECIMAL));
    }

    private static List<String> titles() {
        return Arrays.stream(BuiltIn.values()).map(BuiltIn::title).toList();
    }

    @Override
    public Map<String, Object> schema() {
        String endings = "(" + String.join("|", TABLE_ENDINGS).replace(".", "\\.") + ")$";
        return Map.of(
                "anyOf",
                List.of(Map.of("enum", titles()), Map.of("type", "string", "pattern", endings), SECTION.schema()));
    }
}
