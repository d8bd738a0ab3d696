package dev.lockstep.app.data.csv;

import dev.lockstep.app.data.csv.CsvDialect.Line;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the table in a CSV file and names its columns, from a sample of the first rows. */
public final class CsvFile {
    public static final int ABSENT = -1;

    private static final int SAMPLE_ROWS = 1000;

    private final CsvDialect syntax;
    private final MissingValues missing;
    private final boolean hasHeader;
    private final long firstLine;
    private final int titleLines;
    private final List<List<String>> sample;
    private final NumberStyle numerals;
    /** The names by position. A column that is not part of the table has an empty name. */
    private final List<String> names = new ArrayList<>();

    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byFoldedName = new HashMap<>();

    /**
     * What the training file tells about a later one.
     *
     * @param thousands its thousands separator, since a few rows seldom show by themselves what {@code 1.234} means
     */
    public record Expected(List<String> columns, @Nullable String thousands) {
        public static final Expected NOTHING = new Expected(List.of(), null);
    }

    /** @param header whether the first row names the columns, or null to detect it */
    public CsvFile(
            Path file,
            MissingValues missing,
            @Nullable Boolean header,
            DataSpec.@Nullable Decimal decimal,
            Expected expected) {
        this.syntax = CsvDialect.of(file);
        this.missing = missing;
        List<Line> lines = new ArrayList<>();
        syntax.sample(SAMPLE_ROWS, lines);
        if (lines.isEmpty()) {
            throw new BadInput(file + " is empty. It needs a row for each example.");
        }
        int width = CsvDialect.commonestWidth(lines);
        int top = 0;
        while (top < lines.size() - 1 && mayBeTitle(lines, top, width)) {
            top++;
        }
        List<List<String>> rows =
                lines.subList(top, lines.size()).stream().map(Line::cells).toList();
        List<List<String>> below = rows.subList(1, rows.size());
        hasHeader = header != null ? header : isHeader(rows.get(0), below, expected.columns());
        if (!hasHeader) {
            lines.subList(0, top).forEach(line -> checkTitle(line, width));
        }
        titleLines = top;
        firstLine = lines.get(top).number() + (hasHeader ? 1 : 0);
        sample = hasHeader ? below : rows;
        numerals = NumberStyle.of(sample, syntax.separator(), decimal).after(expected.thousands());
        // In a few rows without a header, a blank at either end may be a missing value of an expected column.
        nameColumns(
                rows.get(0),
                lines.get(top).number(),
                hasHeader || rows.get(0).size() > expected.columns().size());
    }

    /** A spreadsheet pads its title to the table's width, so a title is known by how few cells it fills. */
    private static boolean mayBeTitle(List<Line> lines, int index, int width) {
        List<String> cells = lines.get(index).cells();
        long filled = filled(cells);
        if (cells.get(0).startsWith("#") && filled < width) {
            return true;
        }
        long usual = lines.stream()
                .skip(index + 1L)
                .limit(20)
                .mapToLong(line -> filled(line.cells()))
                .max()
                .orElse(0);
        if (cells.size() != width) {
            return filled < usual - 1
                    || filled == 1
                    || (filled <= 2 && isAllWords(lines.get(index + 1).cells()));
        }
        boolean lone = filled == 1 && usual > 1 && (usual > 2 || !cells.get(0).isEmpty());
        return (lone && isAllWords(cells))
                || (2 * filled <= usual && isAllWords(lines.get(index + 1).cells()));
    }

    private static long filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    private static boolean isAllWords(List<String> cells) {
        return cells.stream().noneMatch(NumberStyle::looksNumeric);
    }

    /** Without a header below it, only a single phrase counts as a title. Anything else may be a broken row. */
    private void checkTitle(Line line, int width) {
        List<String> cells = line.cells();
        if (!cells.get(0).startsWith("#") && (filled(cells) > 1 || !isAllWords(cells))) {
            throw new BadInput(ragged(line.number(), (int) filled(cells), width));
        }
    }

    public String ragged(long line, int cells, int width) {
        return path() + ":" + line + ": column " + (Math.min(cells, width) + 1) + ": this row has "
                + Names.count(cells, "cell") + " and the table has " + Names.count(width, "column")
                + ". Mend or remove the row; a value that contains the separator needs quotes.";
    }

    private boolean isHeader(List<String> top, List<List<String>> below, List<String> expected) {
        if (expected.isEmpty()) {
            return new HeaderDetector(top, below, missing).isLikely();
        }
        Set<String> known = expected.stream().map(CsvFile::fold).collect(Collectors.toSet());
        List<String> matching =
                top.stream().filter(cell -> known.contains(fold(cell))).toList();
        return matching.stream().filter(cell -> !NumberStyle.looksNumeric(cell)).count() * 2 >= filled(top)
                || matching.size() == filled(top)
                || new HeaderDetector(top, below, missing).isEvident();
    }

    private void nameColumns(List<String> top, long line, boolean dropBlanks) {
        int end = top.size();
        while (end > 0 && isBlank(end - 1)) {
            end--;
        }
        for (int column = 0; column < top.size(); column++) {
            String name = hasHeader ? top.get(column) : "";
            checkText(name, line);
            boolean index = hasHeader && byName.isEmpty() && name.matches("|(?i)unnamed: \\d+(\\.\\d+)?");
            boolean droppable = dropBlanks && name.isEmpty() && (hasHeader || column >= end || byName.isEmpty());
            if (index || (droppable && isBlank(column))) {
                names.add("");
                continue;
            }
            name = name.isEmpty() ? "column" + (byName.size() + 1) : name;
            if (byName.put(name, column) != null) {
                throw new BadInput(path() + ":" + line + ": two columns are named " + Names.quote(name)
                        + ". Rename one, or set data.header: false if this row is data.");
            }
            byFoldedName.merge(fold(name), column, (one, other) -> ABSENT);
            names.add(name);
        }
    }

    private boolean isBlank(int column) {
        return ColumnSample.of(sample, column, new MissingValues(List.of()))
                .values()
                .isEmpty();
    }

    /** Undecodable bytes all become one character, which would merge different words. */
    public void checkText(String text, long line) {
        if (text.indexOf('\ufffd') >= 0 || text.indexOf(0) >= 0) {
            throw new BadInput(path() + ":" + line
                    + ": this has a NUL or bytes that are not UTF-8. Save the file as CSV in UTF-8.");
        }
    }

    private static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\s_]+", " ");
    }

    public Path path() {
        return syntax.file();
    }

    public boolean hasHeader() {
        return hasHeader;
    }

    /** Describes what was unusual about the layout, for the user. */
    public List<String> notes() {
        Object name = path().getFileName();
        List<String> notes = new ArrayList<>();
        if (titleLines > 0) {
            notes.add("Skipped " + Names.count(titleLines, "line") + " above the table in " + name + ".");
        }
        if (!hasHeader) {
            notes.add("Read the first row of " + name + " as data, not as a header.");
        }
        if (hasIndex()) {
            notes.add("Took the unnamed first column of " + name + " for an index.");
        }
        return notes;
    }

    public MissingValues missing() {
        return missing;
    }

    public NumberStyle numerals() {
        return numerals;
    }

    /** The number of cells in a row, including those that are not part of the table. */
    public int width() {
        return names.size();
    }

    /** The position of the table's last column. */
    public int lastColumn() {
        int position = names.size() - 1;
        while (position > 0 && names.get(position).isEmpty()) {
            position--;
        }
        return position;
    }

    /** The name is empty for an index or a blank column. */
    public String nameAt(int position) {
        return names.get(position);
    }

    public List<String> columns() {
        return names.stream().filter(name -> !name.isEmpty()).toList();
    }

    /** Whether a column without a name, and with values, comes first. */
    public boolean hasIndex() {
        return names.get(0).isEmpty() && !isBlank(0);
    }

    /** Finds a column by its exact name, or else in any letter case. Returns {@link #ABSENT} if there is none. */
    public int positionOf(String name) {
        Integer exact = byName.get(name.strip());
        return exact != null ? exact : byFoldedName.getOrDefault(fold(name.strip()), ABSENT);
    }

    /** Like {@link #positionOf}, but also takes the number of a column, counted from 1. */
    public int positionOfNameOrNumber(String name) {
        int position = positionOf(name);
        if (position == ABSENT && name.matches("[1-9]\\d{0,6}") && Integer.parseInt(name) <= byName.size()) {
            return positionOf(columns().get(Integer.parseInt(name) - 1));
        }
        return position;
    }

    public ColumnSample sampleOf(String column) {
        return ColumnSample.of(sample, positionOf(column), missing);
    }

    public int sampleRows() {
        return sample.size();
    }

    /** Hands each row below the header to {@code action}, until that returns false. */
    public void read(boolean[] numeric, Predicate<CsvRow> action) {
        syntax.read(new CsvRow(numeric, numerals), row -> row.line() < firstLine || action.test(row));
    }
}
