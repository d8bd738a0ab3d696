package dev.lockstep.app.report.page;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that read without JavaScript, and with it sort, filter and save as CSV. A heading that starts with {@code >}
 * aligns its column to the right.
 */
public final class Table implements Block {
    /** Further rows wait behind a button, since laying out thousands takes a browser seconds. */
    public static final int FIRST_ROWS = 25;

    public record Column(String heading, boolean alignedRight) {}

    public record Row(@Nullable String key, List<Cell> cells) {}

    private final String id;
    private final String title;
    private final List<Column> columns = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private String note = "";
    private boolean half;
    private boolean searchable;

    public Table(String id, String title, String... headings) {
        this(id, title, List.of(headings));
    }

    public Table(String id, String title, List<String> headings) {
        this.id = id;
        this.title = title;
        for (String heading : headings) {
            boolean right = heading.startsWith(">");
            columns.add(new Column(right ? heading.substring(1) : heading, right));
        }
    }

    public void row(Cell... cells) {
        row(List.of(cells));
    }

    public void row(List<Cell> cells) {
        rows.add(new Row(null, cells));
    }

    /** A row with a tick box, which puts its key in the page's selection; {@link Curves} follow that. */
    public void selectableRow(String key, List<Cell> cells) {
        rows.add(new Row(key, cells));
    }

    public Table withNote(String text) {
        note = text;
        return this;
    }

    /** Shares its line with another half on a wide screen. */
    public Table half() {
        half = true;
        return this;
    }

    /** Long tables have a search box anyway. */
    public Table searchable() {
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

    public List<Row> rows() {
        return rows;
    }

    public boolean isHalf() {
        return half;
    }

    public boolean isSearchable() {
        return searchable || rows.size() > FIRST_ROWS;
    }
}
