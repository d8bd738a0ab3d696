package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.csv.CsvFile;
import dev.lockstep.app.data.csv.CsvRow;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/** Holds chosen columns of one or more CSV files as floats, in blocks of rows so that it grows without copying. */
final class DataFrame {
    private static final int BLOCK_CELLS = 1 << 16;
    private static final int MOST_PROBLEMS = 10;

    private final Column[] columns;
    private final boolean labelled;
    private final int blockShift;
    private final List<float[]> blocks = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private int rows;
    private long unlabelled;

    /** A last column of {@link Column.Kind#CLASSES} is the label, and rows without one are left out. */
    DataFrame(List<Column> columns) {
        this.columns = columns.toArray(Column[]::new);
        this.labelled = this.columns[this.columns.length - 1].kind() == Column.Kind.CLASSES;
        this.blockShift =
                Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(1, BLOCK_CELLS / columns.size())));
    }

    int rows() {
        return rows;
    }

    long unlabelled() {
        return unlabelled;
    }

    Column column(int index) {
        return columns[index];
    }

    /** The array that holds this row's cells, from {@link #offsetOf}. */
    float[] blockOf(int row) {
        return blocks.get(row >> blockShift);
    }

    int offsetOf(int row) {
        return (row & ((1 << blockShift) - 1)) * columns.length;
    }

    float cell(int row, int column) {
        return blockOf(row)[offsetOf(row) + column];
    }

    /** Adds a note such as "LEAD: 2 in 'age', 1 in 'town'.", unless {@code count} is 0 for every column. */
    void note(List<String> notes, String lead, IntToLongFunction count) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            long cells = count.applyAsLong(i);
            if (cells > 0) {
                parts.add(cells + " in " + Names.quote(columns[i].name()));
            }
        }
        if (!parts.isEmpty()) {
            notes.add(lead + ": " + Names.list(parts) + ".");
        }
    }

    /**
     * @param positions where each column lies in this file
     * @param observer sees each row that is kept
     */
    void append(CsvFile file, int[] positions, Consumer<CsvRow> observer) {
        boolean[] numeric = new boolean[file.width()];
        for (int i = 0; i < columns.length; i++) {
            numeric[positions[i]] = columns[i].kind() == Column.Kind.NUMBERS;
        }
        int before = rows;
        int needed = file.lastColumn() + 1;
        file.read(numeric, row -> {
            if (row.size() < needed || row.filled() > needed) {
                problems.add(file.ragged(row.line(), row.size() < needed ? row.size() : row.filled(), needed));
            } else if (labelled && file.missing().test(row.text(positions[columns.length - 1]))) {
                unlabelled++;
            } else {
                add(row, file, positions);
                observer.accept(row);
            }
            return problems.size() < MOST_PROBLEMS;
        });
        if (problems.isEmpty() && rows == before) {
            problems.add(file.path() + " has no rows"
                    + (unlabelled > 0
                            ? " with a value in the label column " + Names.quote(columns[columns.length - 1].name())
                                    + ". Set data.label."
                            : " below its header."));
        }
        BadInput.throwIfAny(problems.stream().limit(MOST_PROBLEMS).toList());
    }

    private void add(CsvRow row, CsvFile file, int[] positions) {
        int offset = offsetOf(rows);
        if (offset == 0) {
            Examples.checkSize(file.path(), rows + 1L, columns.length - (labelled ? 1 : 0));
            blocks.add(new float[columns.length << blockShift]);
        }
        float[] block = blockOf(rows++);
        for (int i = 0; i < positions.length; i++) {
            try {
                block[offset + i] = columns[i].read(row, positions[i], file);
            } catch (Column.BadCell cell) {
                problems.add(file.path() + ":" + row.line() + columns[i].at(positions[i]) + cell.getMessage());
            }
        }
    }
}
