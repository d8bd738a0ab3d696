package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.csv.ColumnSample;
import dev.lockstep.app.data.csv.CsvFile;
import dev.lockstep.app.data.csv.CsvRow;
import dev.lockstep.app.data.csv.NumberStyle;
import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.Arrays;

/** Turns one column's cells into the floats that a {@link DataFrame} keeps: a number, a word's code, or NaN for none. */
final class Column {
    enum Kind {
        NUMBERS,
        /** The first rows hold words. This guess is checked again once all rows are read. */
        WORDS,
        /** The spec lists the column as categorical. */
        CATEGORIES,
        /** A stored model's categorical feature, for which new rows may bring any number of unseen categories. */
        OPEN_CATEGORIES,
        CLASSES,
        /** The column has had no value so far. */
        UNDECIDED
    }

    /** Half of float32's range, so that the distance between two values is within it. */
    private static final double LARGEST = Float.MAX_VALUE / 2;

    private final String name;
    private final double origin;
    private final Vocabulary words = new Vocabulary();
    private Kind kind;
    private long missing;

    /** @param origin numbers are kept as their distance from it, which saves the digits of timestamps and the like */
    Column(String name, Kind kind, double origin) {
        this.name = name;
        this.kind = kind;
        this.origin = origin;
    }

    /** Infers a feature's kind from its first rows. */
    static Column guessed(String name, ColumnSample sample, NumberStyle numerals, boolean willBeCentred) {
        if (!sample.isNumeric()) {
            return new Column(name, sample.values().isEmpty() ? Kind.UNDECIDED : Kind.WORDS, 0);
        }
        double[] values = sample.values().stream()
                .mapToDouble(numerals::parse)
                .filter(value -> Math.abs(value) <= LARGEST)
                .toArray();
        Arrays.sort(values);
        return new Column(name, Kind.NUMBERS, willBeCentred && values.length > 0 ? values[values.length / 2] : 0);
    }

    String name() {
        return name;
    }

    Kind kind() {
        return kind;
    }

    boolean holdsNumbers() {
        return kind == Kind.NUMBERS || kind == Kind.UNDECIDED;
    }

    double origin() {
        return origin;
    }

    Vocabulary words() {
        return words;
    }

    long missing() {
        return missing;
    }

    /** Names the column in a message, between the line and the problem. */
    String at(int position) {
        return ": column " + (position + 1) + " (" + Names.quote(name) + "): ";
    }

    /** Throws {@link BadCell} for a value that does not belong in this column. */
    float read(CsvRow row, int position, CsvFile file) {
        double number = row.number(position);
        if (Double.isNaN(number)) {
            return readText(row.text(position), row.line(), file);
        }
        if (file.missing().includesNumbers() && file.missing().test(number)) {
            missing++;
            return Float.NaN;
        }
        return kept(number);
    }

    private float kept(double number) {
        if (number > LARGEST || number < -LARGEST) {
            throw new BadCell(number + " is too large for float32. Mend it, or scale the column down.");
        }
        // Adding 0 turns -0 into 0, so that both spellings hash alike.
        return (float) (number - origin) + 0f;
    }

    private float readText(String text, long line, CsvFile file) {
        if (file.missing().test(text)) {
            missing++;
            return Float.NaN;
        }
        if (kind == Kind.UNDECIDED) {
            kind = NumberStyle.looksNumeric(text) ? Kind.NUMBERS : Kind.WORDS;
        }
        if (kind == Kind.NUMBERS) {
            double number = file.numerals().parse(text);
            if (Double.isNaN(number)) {
                file.checkText(text, line);
                throw new BadCell(Names.quote(text) + " " + file.numerals().explain(text));
            }
            return kept(number);
        }
        int code = words.code(text, file, line);
        if (code >= Limits.CATEGORIES && kind != Kind.OPEN_CATEGORIES) {
            throw new BadInput(file.path() + ":" + line + ": the column " + Names.quote(name) + " has over "
                    + Names.count(Limits.CATEGORIES, "different value") + ", which is the limit. "
                    + (kind == Kind.CLASSES
                            ? ClassLabels.NOT_CLASSES
                            : "If it is an identifier or free text, list it under data.ignore."));
        }
        return code;
    }

    /** A fault of one cell, after which reading can go on. */
    static final class BadCell extends RuntimeException {
        private static final long serialVersionUID = 1;

        BadCell(String problem) {
            super(problem, null, false, false);
        }
    }
}
