package dev.lockstep.app.data.csv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The values that one column has in a file's first rows. */
public record ColumnSample(List<String> values) {
    private static final int FEWEST_TO_JUDGE = 10;
    private static final Pattern DATE = Pattern.compile("\\d{1,4}([-./])\\d{1,2}\\1\\d{1,4}([ T]\\d{1,2}:\\d\\d.*)?");

    public static ColumnSample of(List<List<String>> rows, int column, MissingValues missing) {
        List<String> values = new ArrayList<>();
        for (List<String> row : rows) {
            if (column < row.size() && !missing.test(row.get(column))) {
                values.add(row.get(column));
            }
        }
        return new ColumnSample(values);
    }

    public int distinct() {
        return new HashSet<>(values).size();
    }

    public boolean isNumeric() {
        Map<String, Integer> counts = new HashMap<>();
        values.forEach(value -> counts.merge(value, 1, Integer::sum));
        return areNumeric(counts);
    }

    /** A column is numeric, perhaps with stray words, if most of its rows or of its distinct values are numbers. */
    public static boolean areNumeric(Map<String, Integer> rowsByValue) {
        long rowLead = 0;
        int valueLead = 0;
        for (Map.Entry<String, Integer> entry : rowsByValue.entrySet()) {
            int side = NumberStyle.looksNumeric(entry.getKey()) ? 1 : -1;
            rowLead += (long) side * entry.getValue();
            valueLead += side;
        }
        return !rowsByValue.isEmpty() && (rowLead >= 0 || valueLead > 0);
    }

    /** Whether the values are whole numbers that rise by one from row to row, as an index does. */
    public boolean countsRows() {
        double first = values.isEmpty() ? Double.NaN : NumberStyle.parseEither(values.get(0));
        for (int i = 0; i < values.size(); i++) {
            if (NumberStyle.parseEither(values.get(i)) != Math.rint(first) + i) {
                return false;
            }
        }
        return values.size() >= FEWEST_TO_JUDGE;
    }

    /** Whether the values are whole numbers that rise from every row to the next, as contract or order numbers do. */
    public boolean isSerial() {
        double previous = Double.NEGATIVE_INFINITY;
        for (String value : values) {
            double number = NumberStyle.parseEither(value);
            if (!(number > previous) || number % 1 != 0) {
                return false;
            }
            previous = number;
        }
        return values.size() > 10 * FEWEST_TO_JUDGE;
    }

    /** Whether the values are dates, and too many different ones to serve as categories or classes. */
    public boolean isDates() {
        return distinct() > 2 * FEWEST_TO_JUDGE && values.stream().allMatch(DATE.asMatchPredicate());
    }

    /** Whether so many different values in so many rows tell rows apart rather than group them. */
    public static boolean identify(int distinct, long rows) {
        return distinct >= FEWEST_TO_JUDGE
                && (distinct == rows || (distinct > 2 * FEWEST_TO_JUDGE && 2L * distinct > rows));
    }
}
