package dev.lockstep.app.export;

import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.document.Value;
import dev.lockstep.app.query.Field;
import dev.lockstep.app.query.Fields;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.store.Experiment;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Lists of runs and of experiments for the terminal. Headings are the names that filters take. */
public final class RunListLayout {
    private static final int MOST_SETTINGS = 3;
    private static final int LONGEST_CELL = 40;
    private static final MathContext SETTING_DIGITS = new MathContext(6);

    private RunListLayout() {}

    /** The default columns identify each run, then give the first few settings that differ, then the results. */
    public static List<Field> usualColumns(RunList runs) {
        List<Listed> listed = runs.listed();
        List<Field> columns = new ArrayList<>();
        Stream.of("id", "name", "implementation", "seed").map(runs::field).forEach(columns::add);
        Listed.settingNames(listed).stream()
                .map(key -> key.startsWith("data.") ? "data" : key)
                .distinct()
                .map(Fields::setting)
                .filter(field ->
                        listed.stream().anyMatch(run -> !Objects.equals(field.of(run), field.of(listed.get(0)))))
                .limit(MOST_SETTINGS)
                .forEach(columns::add);
        Stream.of("status", "epochs_done", "loss", "accuracy", "best_accuracy", "train_seconds", "started")
                .map(runs::field)
                .forEach(columns::add);
        return columns;
    }

    public static String text(List<Listed> runs, List<Field> columns) {
        Table<Listed> table = new Table<>("runs", runs);
        columns.forEach(field -> table.column(field.name(), run -> cell(field, run)));
        return PlainText.of(table);
    }

    public static String text(List<Experiment> experiments) {
        return PlainText.of(new Table<>("experiments", experiments)
                .text("id", Experiment::id)
                .text("kind", one -> one.kind().label())
                .text("name", one -> shortened(one.name()))
                .text("status", one -> one.status().label())
                .text("started", one -> Fields.localTime(one.started()))
                .text("result", Experiment::headline));
    }

    private static Cell cell(Field field, Listed listed) {
        Object value = field.of(listed);
        if (value instanceof Double number) {
            return switch (field.kind()) {
                case SCORE -> Cell.of(number, Unit.of(Objects.requireNonNull(field.metric())));
                case SECONDS -> Cell.of(number, Unit.SECONDS).shownAs(Figures.fixed(number, 3));
                default -> Cell.of(number, Unit.DECIMAL).shownAs(rounded(number));
            };
        }
        if (field.name().equals("status") && listed.run().check().failed()) {
            return Cell.text(value + ", failed check");
        }
        String text = value == null ? Figures.NONE : shortened(value.toString());
        return Cell.of(text, field.kind().isNumeric() ? new Value.Literal(Double.NaN) : null);
    }

    private static String rounded(double setting) {
        return BigDecimal.valueOf(setting)
                .round(SETTING_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) > LONGEST_CELL
                ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL - 1)) + "…"
                : text;
    }
}
