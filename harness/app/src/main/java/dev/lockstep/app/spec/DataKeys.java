package dev.lockstep.app.spec;

import static dev.lockstep.app.spec.ValueTypes.FLAG;
import static dev.lockstep.app.spec.ValueTypes.PATH;
import static dev.lockstep.app.spec.ValueTypes.TEXT;
import static dev.lockstep.app.spec.ValueTypes.choice;
import static dev.lockstep.app.spec.ValueTypes.list;
import static dev.lockstep.app.spec.ValueTypes.text;

import dev.lockstep.app.spec.DataSpec.BuiltIn;
import dev.lockstep.app.spec.DataSpec.Csv;
import dev.lockstep.app.support.Names;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code data} key and the keys under it. */
final class DataKeys {
    private static final ValueType<List<String>> COLUMNS =
            list(TEXT, 0, Limits.WIDTH, false).orNone();
    private static final List<String> TABLE_ENDINGS = List.of(".csv", ".tsv", ".txt", ".data");
    private static final List<String> BUILT_IN =
            Arrays.stream(BuiltIn.values()).map(BuiltIn::title).toList();

    private static final MappingType<Csv> KEYS = new MappingType<>();
    private static final Key<Path> TRAIN = KEYS.add("train", PATH, Csv::train, "A CSV file of training rows.");
    private static final Key<Path> TEST = KEYS.add(
            "test",
            PATH.orNone(),
            Csv::test,
            "A CSV file of test rows. Default: a stratified fifth of the training file.");
    private static final Key<String> LABEL =
            KEYS.add("label", TEXT, Csv::label, "The column to predict, by name or number. Default: the last.");
    private static final Key<List<String>> IGNORE = KEYS.add(
            "ignore",
            COLUMNS,
            csv -> csv.ignore().isEmpty() ? null : csv.ignore(),
            "Columns to leave out, such as ids.");
    private static final Key<List<String>> CATEGORICAL = KEYS.add(
            "categorical",
            COLUMNS,
            csv -> csv.categorical().isEmpty() ? null : csv.categorical(),
            "Columns to encode one-hot. Columns of words are, without being listed.");
    private static final Key<List<String>> MISSING = KEYS.add(
            "missing",
            list(text(true), 0, Limits.CLASSES, false),
            csv -> csv.missing().equals(Csv.DEFAULT_MISSING) ? null : csv.missing(),
            "The words for no value; an empty cell always is one. Default: NA, N/A, NaN, null and ?.");
    private static final Key<DataSpec.Scale> SCALE = KEYS.add(
            "scale",
            choice(DataSpec.Scale.values()),
            Csv::scale,
            "standard uses the training rows' mean and standard deviation. Default: standard.");
    private static final Key<Boolean> HEADER = KEYS.add(
            "header",
            FLAG.orNone(),
            Csv::header,
            "Whether the first row names the columns. Default: told from the file.");
    private static final Key<DataSpec.Decimal> DECIMAL = KEYS.add(
            "decimal",
            choice(DataSpec.Decimal.values()).orNone(),
            Csv::decimal,
            "The decimal mark. Default: told from the file.");
    private static final Key<Path> IDX = KEYS.add("idx", PATH, _ -> null, "A folder with the four MNIST-style files.");

    static final ValueType<DataSpec> TYPE = new ValueType<>(schema(), DataKeys::parse);

    private DataKeys() {}

    /** Turns the short form {@code data: table.csv} into its mapping. */
    static SpecNode spelledOut(SpecNode node) {
        return TABLE_ENDINGS.stream().anyMatch(node.text().toLowerCase(Locale.ROOT)::endsWith)
                ? new SpecNode.Mapping(
                        node.location(), List.of(new SpecNode.Entry(node.location(), TRAIN.name(), node)))
                : node;
    }

    private static DataSpec parse(SpecNode node, String key, ParseContext context) {
        BuiltIn builtIn = ValueTypes.named(node, BuiltIn.values());
        if (builtIn != null) {
            return builtIn;
        }
        if (!(spelledOut(node) instanceof SpecNode.Mapping mapping)) {
            String hint = " " + Names.suggest(node.text(), BUILT_IN);
            throw SpecError.expected(node, key, "a built-in set, {train: FILE} or {idx: FOLDER}", hint);
        }
        ParsedMapping values = KEYS.parse(mapping, key, context);
        // A path with an error is reported already, so this stand-in is never opened.
        Path invalid = Path.of("");
        if (values.has(IDX)) {
            for (String other : values.names()) {
                if (!other.equals(IDX.name())) {
                    context.add(
                            values.locationOf(other), "data." + other + " is for CSV files. Remove it, or data.idx.");
                }
            }
            return new DataSpec.Idx(values.or(IDX, invalid));
        }
        if (!values.has(TRAIN)) {
            throw new SpecError(
                    node.location(), "data needs train: FILE or idx: FOLDER. Built-in sets take no settings.");
        }
        return new Csv(
                values.or(TRAIN, invalid),
                values.get(TEST),
                values.get(LABEL),
                values.or(IGNORE, List.of()),
                values.or(CATEGORICAL, List.of()),
                values.or(MISSING, Csv.DEFAULT_MISSING),
                values.or(SCALE, DataSpec.Scale.STANDARD),
                values.get(HEADER),
                values.get(DECIMAL));
    }

    static Object write(DataSpec data) {
        return switch (data) {
            case BuiltIn _ -> data.title();
            case DataSpec.Idx idx -> Map.of(IDX.name(), idx.folder());
            case Csv csv -> KEYS.write(csv);
        };
    }

    private static Map<String, Object> schema() {
        String endings = "(" + String.join("|", TABLE_ENDINGS).replace(".", "\\.") + ")$";
        return Map.of(
                "anyOf",
                List.of(Map.of("enum", BUILT_IN), Map.of("type", "string", "pattern", endings), KEYS.schema()));
    }
}
