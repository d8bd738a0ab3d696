package dev.lockstep.app.terminal;

import java.util.ArrayList;
import java.util.List;

/** Aligned columns of text. A heading that starts with {@code >} aligns its column to the right. */
public final class TextTable {
    private static final String GAP = "  ";
    private final boolean[] alignedRight;
    private final int[] widths;
    private final List<String[]> rows = new ArrayList<>();

    public TextTable(String... headings) {
        this(List.of(headings));
    }

    public TextTable(List<String> headings) {
        alignedRight = new boolean[headings.size()];
        widths = new int[headings.size()];
        List<String> titles = new ArrayList<>();
        for (String heading : headings) {
            alignedRight[titles.size()] = heading.startsWith(">");
            titles.add(heading.startsWith(">") ? heading.substring(1) : heading);
        }
        row(titles);
    }

    public void row(String... cells) {
        row(List.of(cells));
    }

    public void row(List<String> cells) {
        String[] row = new String[widths.length];
        for (int column = 0; column < row.length; column++) {
            row[column] = cells.get(column).replace('\n', ' ').replace('\t', ' ');
            widths[column] = Math.max(widths[column], row[column].length());
        }
        rows.add(row);
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.length; column++) {
                String padding = " ".repeat(widths[column] - row[column].length());
                line.append(alignedRight[column] ? padding + row[column] : row[column] + padding)
                        .append(GAP);
            }
            lines.add(line.toString().stripTrailing());
        }
        return String.join("\n", lines);
    }
}
