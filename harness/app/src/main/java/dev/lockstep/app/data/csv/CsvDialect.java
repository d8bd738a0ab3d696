package dev.lockstep.app.data.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.ReadErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How a file divides into rows and cells.
 *
 * @param spacedQuotes whether quotes have spaces around them, which takes the slower of FastCSV's parsers
 */
record CsvDialect(Path file, char separator, boolean spacedQuotes) {
    /** The candidates are in order of preference, because a file with semicolons may also have as many decimal commas in each row. */
    private static final String SEPARATORS = "\t;|,";

    private static final int ROWS_FOR_SEPARATOR = 50;
    private static final int SAMPLE_CELLS = 100_000;
    private static final int FEWEST_SAMPLE_ROWS = 8;
    private static final int TAIL_BYTES = 64;

    record Line(long number, List<String> cells) {}

    static CsvDialect of(Path file) {
        refuseOtherFormats(file);
        CsvDialect best = new CsvDialect(file, ',', false);
        int bestScore = 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            for (boolean spaced : new boolean[] {false, true}) {
                CsvDialect candidate = new CsvDialect(file, SEPARATORS.charAt(i), spaced);
                int score = candidate.score();
                if (score > bestScore) {
                    best = candidate;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    private static void refuseOtherFormats(Path file) {
        byte[] start = ReadErrors.start(file);
        String text = new String(start, StandardCharsets.ISO_8859_1);
        if (text.matches("(?si)(PK\\x03|\\x1f\\x8b|\\xd0\\xcf|PAR1|\\x00\\x00\\x08|\\s*<(!doctype|html|\\?xml)).*")) {
            throw new BadInput(file + " is not a CSV file: found " + ReadErrors.describe(start) + ". Save it as CSV.");
        }
    }

    /** Gives a point for each row that this dialect splits, and another if the row has the commonest width. */
    private int score() {
        List<Line> lines = new ArrayList<>();
        try {
            sample(ROWS_FOR_SEPARATOR, lines);
        } catch (BadInput ignored) {
            // The rows before the fault still count, so that the real read reports it under the right separator.
        }
        int width = commonestWidth(lines);
        int score = 0;
        for (Line line : lines) {
            int size = line.cells().size();
            score += (size > 1 ? 1 : 0) + (size > 1 && size == width ? 1 : 0);
        }
        return score;
    }

    /** A tie goes to the larger width, because titles are narrow. */
    static int commonestWidth(List<Line> lines) {
        Map<Integer, Integer> counts = new HashMap<>();
        lines.forEach(line -> counts.merge(line.cells().size(), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** Adds the first rows to {@code lines}, fewer of them where they are wide. */
    void sample(int rows, List<Line> lines) {
        read(CsvRow.ofText(), row -> {
            lines.add(new Line(row.line(), row.texts()));
            return lines.size() < Math.min(rows, Math.max(FEWEST_SAMPLE_ROWS, SAMPLE_CELLS / row.size()));
        });
    }

    /** Hands each row that is not blank to {@code action}, until that returns false. */
    void read(CsvRow row, Predicate<CsvRow> action) {
        try (CsvReader<CsvRow> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(spacedQuotes)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(row, file)) {
            long openLine = 0;
            for (CsvRow next : reader) {
                openLine = next.endsInQuotedLines() ? next.line() : 0;
                if (next.filled() > 0 && !action.test(next)) {
                    return;
                }
            }
            // FastCSV takes an unclosed quote to the end of the file without a word, which would lose those rows.
            if (openLine > 0 && !endsWithQuote()) {
                throw new BadInput(file + ":" + openLine + ": a quote is opened and never closed. Close or remove it.");
            }
        } catch (CsvParseException e) {
            Throwable reason = e.getCause() == null ? e : e.getCause();
            throw new BadInput(
                    file + ":" + row.line() + ": this row cannot be read: " + reason.getMessage()
                            + ". Check its quotes.",
                    e);
        } catch (IOException e) {
            throw ReadErrors.file(file, e);
        } catch (UncheckedIOException e) {
            throw ReadErrors.file(file, new IOException(e.getMessage(), e));
        }
    }

    private boolean endsWithQuote() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
                    .trim()
                    .endsWith("\"");
        }
    }
}
