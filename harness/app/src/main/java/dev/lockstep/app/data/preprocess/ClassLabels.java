package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.csv.ColumnSample;
import dev.lockstep.app.data.csv.NumberStyle;
import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The classes of a table, in order, and each row's class. */
public record ClassLabels(List<String> classes, int[] ofRow) {
    static final String NOT_CLASSES = "Lockstep classifies: set data.label to a column of classes, or bin the values.";

    private static final int FEW_CLASSES = 20;
    private static final int FEW_ROWS_PER_CLASS = 20;

    /**
     * @param trainingCodes how many different labels the training file has; they are the first codes
     * @param declared whether the spec lists the label as categorical, which settles any doubt
     */
    static ClassLabels of(DataFrame table, int labelColumn, int trainingCodes, int trainingRows, boolean declared) {
        Column column = table.column(labelColumn);
        List<String> names = column.words().names();
        List<String> trained = names.subList(0, trainingCodes);
        String subject = column.words().placeOf(0) + ": the label column " + Names.quote(column.name());
        if (!declared) {
            checkAreClasses(subject, trained, trainingRows);
            checkForStrayWord(column, trained);
        }
        if (trained.size() > Limits.CLASSES) {
            throw new BadInput(subject + " has " + Names.count(trained.size(), "different value")
                    + ", and the limit is " + Limits.CLASSES + ". " + NOT_CLASSES);
        }
        // Sorting by value also joins spellings of one number, such as 1 and +1.
        Comparator<String> order = Vocabulary.order(trained);
        Map<String, Integer> classOf = new TreeMap<>(order);
        trained.forEach(name -> classOf.put(name, 0));
        List<String> classes = List.copyOf(classOf.keySet());
        if (classes.size() < 2) {
            throw new BadInput(subject + " has one class only, " + Names.quote(classes.get(0))
                    + ". Set data.label to a column with two or more.");
        }
        for (int i = 0; i < classes.size(); i++) {
            classOf.put(classes.get(i), i);
        }
        int[] classOfCode = new int[names.size()];
        List<String> unseen = new ArrayList<>();
        for (int code = 0; code < classOfCode.length; code++) {
            classOfCode[code] = classOf.getOrDefault(names.get(code), -1);
            if (classOfCode[code] < 0 && unseen.size() < FEW_CLASSES) {
                unseen.add(
                        column.words().placeOf(code) + ": no training row has the class " + Names.quote(names.get(code))
                                + ". Mend or remove its rows, or add some to the training file.");
            }
        }
        BadInput.throwIfAny(unseen);
        int[] ofRow = new int[table.rows()];
        for (int row = 0; row < ofRow.length; row++) {
            ofRow[row] = classOfCode[(int) table.cell(row, labelColumn)];
        }
        return new ClassLabels(classes, ofRow);
    }

    private static void checkAreClasses(String subject, List<String> names, int rows) {
        if (!couldBeClasses(names, rows)) {
            throw new BadInput(subject
                    + (Vocabulary.allNumbers(names) ? " looks continuous" : " looks like an identifier")
                    + ": it has " + Names.count(names.size(), "different value") + " in " + Names.count(rows, "row")
                    + ". " + NOT_CLASSES + " If they are classes, list the column under data.categorical.");
        }
    }

    /** Whether these different values, in so many rows, are neither measurements nor identifiers. */
    public static boolean couldBeClasses(List<String> names, int rows) {
        int count = names.size();
        if (!Vocabulary.allNumbers(names)) {
            return !ColumnSample.identify(count, rows);
        }
        if (names.stream().anyMatch(name -> NumberStyle.parseEither(name) % 1 != 0)) {
            return count <= FEW_CLASSES && 2 * count <= rows;
        }
        // Numbered classes start near 0 and fill their range; amounts leave gaps, or have few rows each.
        DoubleSummaryStatistics range =
                names.stream().mapToDouble(NumberStyle::parseEither).summaryStatistics();
        if (range.getMin() >= -1 && range.getMax() < 1.5 * count) {
            return count < rows || !ColumnSample.identify(count, rows);
        }
        return !ColumnSample.identify(count, rows)
                && (count <= FEW_CLASSES || (long) count * FEW_ROWS_PER_CLASS <= rows);
    }

    /** A word that occurs once among numbered classes is a typing error, and would change the order of all classes. */
    private static void checkForStrayWord(Column column, List<String> names) {
        List<String> words = names.stream()
                .filter(name -> Double.isNaN(NumberStyle.parseEither(name)))
                .toList();
        if (words.size() == 1
                && names.size() > 2
                && column.words().rowsBySpelling().getOrDefault(words.get(0), 0) == 1) {
            throw new BadInput(
                    column.words().placeOf(names.indexOf(words.get(0))) + ": column " + Names.quote(column.name())
                            + ": " + Names.quote(words.get(0))
                            + " is the only label that is not a number. Mend it, or add the word to data.missing.");
        }
    }
}
