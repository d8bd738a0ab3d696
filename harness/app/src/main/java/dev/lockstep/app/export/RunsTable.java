package dev.lockstep.app.export;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.query.Field;
import dev.lockstep.app.query.Fields;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.terminal.TextTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Lists of runs and of experiments for the terminal. Headings are the names that filters take. */
public final class RunsTable {
    private static final int MOST_SETTINGS = 3;
    private static final int LONGEST_CELL = 40;
    private static final MathContext SETTING_DIGITS = new MathContext(6);

    private RunsTable() {}

    /** What the runs are, the first few settings in which they differ, and how they did. */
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

    public static String of(List<Listed> runs, List<Field> columns) {
        TextTable table = new TextTable(columns.stream()
                .map(field -> (field.kind().isNumeric() ? ">" : "") + field.name())
                .toList());
        for (Listed run : runs) {
            table.row(columns.stream().map(field -> cell(field, run)).toList());
        }
        return table.toString();
    }

    public static String ofExperiments(List<Experiment> experiments) {
        TextTable table = new TextTable("id", "kind", "name", "status", "started", "result");
        for (Experiment experiment : experiments) {
            table.row(
                    experiment.id(),
                    experiment.kind().label(),
                    shortened(experiment.name()),
                    experiment.status().label(),
                    Fields.localTime(experiment.started()),
                    experiment.headline());
        }
        return table.toString();
    }

    private static String cell(Field field, Listed listed) {
        Object value = field.of(listed);
        if (value instanceof Double number) {
            return switch (field.kind()) {
                case SCORE -> Unit.of(Objects.requireNonNull(field.metric())).format(number);
                case SECONDS -> Figures.fixed(number, 3);
                default ->
                    BigDecimal.valueOf(number)
                            .round(SETTING_DIGITS)
                            .stripTrailingZeros()
                            .toPlainString();
            };
        }
        Run run = listed.run();
        if (field.name().equals("status") && run.check().failed()) {
            return value + ", failed check";
        }
        return value == null ? Figures.NONE : shortened(value.toString());
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) > LONGEST_CELL
                ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL - 1)) + "…"
                : text;
    }
}
