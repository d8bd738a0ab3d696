package dev.lockstep.app.data.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.lockstep.app.spec.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row that the parser is at, reused for the next. A plain number is parsed in place and never becomes a string. */
public final class CsvRow extends AbstractBaseCsvCallbackHandler<CsvRow> {
    private static final int MOST_CELLS = 2 * Limits.WIDTH;

    private final boolean[] numeric;
    private final NumberStyle numerals;
    private double[] numbers = new double[16];
    private @Nullable String[] texts = new String[16];
    private int filled;
    private boolean endsInQuotedLines;

    /** @param numeric for each position, whether to try its cells as numbers */
    CsvRow(boolean[] numeric, NumberStyle numerals) {
        this.numeric = numeric;
        this.numerals = numerals;
    }

    static CsvRow ofText() {
        return new CsvRow(new boolean[0], new NumberStyle('.', false));
    }

    @Override
    protected void handleBegin(long line) {
        filled = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        if (index == numbers.length) {
            grow();
        }
        if (index < numeric.length && numeric[index]) {
            int start = length > 0 && buffer[offset] == ' ' ? offset + 1 : offset;
            double value = numerals.plain(buffer, start, offset + length);
            numbers[index] = value;
            if (!Double.isNaN(value)) {
                filled = index + 1;
                endsInQuotedLines = false;
                return;
            }
        }
        keepText(index, new String(buffer, offset, length), quoted);
    }

    private void keepText(int index, String raw, boolean quoted) {
        String text = raw.replace('\u00a0', ' ').strip();
        if (!quoted && text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
            text = text.substring(1, text.length() - 1).strip();
        }
        numbers[index] = Double.NaN;
        texts[index] = text;
        filled = text.isEmpty() ? filled : index + 1;
        endsInQuotedLines = quoted && (raw.indexOf('\n') >= 0 || raw.indexOf('\r') >= 0);
    }

    private void grow() {
        if (numbers.length >= MOST_CELLS) {
            throw new IllegalArgumentException(
                    "the row has more cells than the limit of " + Limits.WIDTH + " features");
        }
        numbers = Arrays.copyOf(numbers, 2 * numbers.length);
        texts = Arrays.copyOf(texts, numbers.length);
    }

    @Override
    protected CsvRow buildRecord() {
        return this;
    }

    public long line() {
        return getStartingLineNumber();
    }

    public int size() {
        return getFieldCount();
    }

    /** The number of cells up to the last one that is not empty. */
    public int filled() {
        return filled;
    }

    boolean endsInQuotedLines() {
        return endsInQuotedLines;
    }

    /** Returns NaN if the cell was kept as {@link #text}. */
    public double number(int index) {
        return numbers[index];
    }

    /** Returns a cell without the spaces around it. This is valid only where {@link #number} is NaN. */
    public String text(int index) {
        return String.valueOf(texts[index]);
    }

    List<String> texts() {
        List<String> all = new ArrayList<>(size());
        for (int i = 0; i < size(); i++) {
            all.add(text(i));
        }
        return all;
    }
}
