package dev.lockstep.app.document;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table with one row for each item of a list. It is defined column by column, each with a function from an item to its
 * {@link Cell}.
 */
public final class Table<T> implements Block {
    /** On a page, further rows wait behind a button, because laying out thousands takes a browser seconds. */
    public static final int FIRST_ROWS = 25;

    /** A column is numeric if any of its cells has a value, and is then aligned to the right. */
    public record Column(String heading, List<Cell> cells, boolean isNumeric, boolean isPageOnly) {}

    private final String id;
    private final List<T> rows;
    private final List<Column> columns = new ArrayList<>();
    private @Nullable Function<T, String> key;
    private String title = "";
    private String note = "";
    private boolean half;
    private boolean searchable;

    /** The id also names the CSV file that a page saves. */
    public Table(String id, List<T> rows) {
        this.id = id;
        this.rows = rows;
    }

    public Table<T> column(String heading, Function<T, Cell> cell) {
        List<Cell> cells = rows.stream().map(cell).toList();
        columns.add(new Column(heading, cells, cells.stream().anyMatch(one -> one.value() != null), false));
        return this;
    }

    public Table<T> column(String heading, Unit unit, ToDoubleFunction<T> value) {
        return column(heading, row -> Cell.of(value.applyAsDouble(row), unit));
    }

    public Table<T> text(String heading, Function<T, String> text) {
        return column(heading, row -> Cell.text(text.apply(row)));
    }

    /** Keeps the last column only if the condition holds. */
    public Table<T> onlyIf(boolean condition) {
        if (!condition) {
            columns.removeLast();
        }
        return this;
    }

    /** Leaves the last column out of terminal text and Markdown, which have less room than a page. */
    public Table<T> pageOnly() {
        return pageOnlyIf(true);
    }

    public Table<T> pageOnlyIf(boolean condition) {
        Column last = columns.removeLast();
        columns.add(new Column(last.heading(), last.cells(), last.isNumeric(), condition));
        return this;
    }

    /** Gives each row a tick box, which puts the row's key in the selection that the page's charts follow. */
    public Table<T> selectableBy(Function<T, String> newKey) {
        key = newKey;
        return this;
    }

    public Table<T> titled(String text) {
        title = text;
        return this;
    }

    public Table<T> withNote(String text) {
        note = text;
        return this;
    }

    /** Shares its line with another half on a wide screen. */
    public Table<T> half() {
        half = true;
        return this;
    }

    /** Adds a search box, which a long table has anyway. */
    public Table<T> searchable() {
        searchable = true;
        return this;
    }

    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    public String note() {
        return note;
    }

    public List<Column> columns() {
        return columns;
    }

    List<Column> textColumns() {
        return columns.stream().filter(column -> !column.isPageOnly()).toList();
    }

    public int size() {
        return rows.size();
    }

    @Override
    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** Null unless the rows are selectable. */
    public @Nullable String key(int row) {
        return key == null ? null : key.apply(rows.get(row));
    }

    public boolean isHalf() {
        return half;
    }

    public boolean isSearchable() {
        return searchable || rows.size() > FIRST_ROWS;
    }
}
