package dev.lockstep.app.document;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.lockstep.app.support.Spreadsheet;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Draws a table as CSV. Each number of a cell gets a field of its own, unrounded, and the field's heading names its unit.
 * Where the unit differs from row to row, a further field names it.
 */
public final class Csv {
    /** The fields that a column can become, in their order. */
    private enum Component {
        VALUE,
        SPREAD,
        LOW,
        HIGH,
        UNIT,
        DETAIL
    }

    private Csv() {}

    /** Returns the header and then a record for each row, without line ends, so that a page can sort and filter them. */
    public static List<String> of(Table<?> table) {
        List<List<String>> records = Stream.<List<String>>generate(ArrayList::new)
                .limit(1L + table.size())
                .toList();
        for (Table.Column column : table.columns()) {
            List<Map<Component, String>> cells =
                    column.cells().stream().map(Csv::split).toList();
            List<String> units = cells.stream()
                    .map(cell -> cell.get(Component.UNIT))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
            for (Component component : components(cells, units.size() > 1)) {
                records.getFirst().add(heading(column.heading(), component, units.size() == 1 ? units.getFirst() : ""));
                for (int row = 0; row < cells.size(); row++) {
                    records.get(row + 1).add(cells.get(row).getOrDefault(component, ""));
                }
            }
        }
        return records.stream().map(Csv::line).toList();
    }

    private static Map<Component, String> split(Cell cell) {
        Map<Component, String> fields = new EnumMap<>(Component.class);
        String detail = cell.detail();
        switch (cell.value()) {
            // A cell without a number may say why, as in "missed". That stays out of the field of numbers.
            case Value.Quantity quantity
            when Double.isNaN(quantity.value()) ->
                detail = (cell.text().replace(Figures.NONE, "") + " " + detail).strip();
            case Value.Quantity(double value, double spread, Unit unit) -> {
                fields.put(Component.VALUE, number(value));
                fields.put(Component.SPREAD, Double.isNaN(spread) ? "" : number(spread));
                fields.put(Component.UNIT, unit.label());
            }
            case Value.Interval(double low, double high, Unit unit) -> {
                fields.put(Component.LOW, number(low));
                fields.put(Component.HIGH, number(high));
                fields.put(Component.UNIT, unit.label());
            }
            case Value.Literal _ -> fields.put(Component.VALUE, Spreadsheet.textOrNumber(cell.text()));
            case null -> fields.put(Component.VALUE, Spreadsheet.textOrNumber(cell.text()));
        }
        if (!detail.isEmpty()) {
            fields.put(Component.DETAIL, Spreadsheet.text(detail));
        }
        return fields;
    }

    /** Returns the fields that some cell fills. A column without any is still saved, as one empty field. */
    private static List<Component> components(List<Map<Component, String>> cells, boolean unitsDiffer) {
        List<Component> filled = Stream.of(Component.values())
                .filter(component -> component != Component.UNIT || unitsDiffer)
                .filter(component -> cells.stream()
                        .anyMatch(cell -> !cell.getOrDefault(component, "").isEmpty()))
                .toList();
        return filled.isEmpty() ? List.of(Component.VALUE) : filled;
    }

    private static String heading(String column, Component component, String unit) {
        String name = component == Component.VALUE ? column : column + " " + Figures.words(component);
        return Spreadsheet.textOrNumber(
                unit.isEmpty() || component == Component.DETAIL ? name : name + " (" + unit + ")");
    }

    /** A whole number has no decimal point, and any other has the digits that identify it. */
    static String number(double value) {
        boolean whole = value == Math.rint(value) && Math.abs(value) < 1e15;
        return whole ? Long.toString((long) value) : Double.toString(value);
    }

    private static String line(List<String> fields) {
        StringWriter line = new StringWriter();
        CsvWriter.builder()
                .bufferSize(0)
                .lineDelimiter(LineDelimiter.LF)
                .build(line)
                .writeRecord(fields);
        return line.getBuffer().substring(0, line.getBuffer().length() - 1);
    }
}
