package dev.lockstep.app.document;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws blocks as text for a terminal or a log, with a blank line between them. */
public final class PlainText {
    private static final String INDENT = "  ";
    private static final String COLUMN_GAP = "  ";

    private PlainText() {}

    public static String of(Block... blocks) {
        return of(List.of(blocks));
    }

    public static String of(List<Block> blocks) {
        return blocks.stream()
                .filter(block -> !block.isEmpty())
                .map(PlainText::draw)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    private static String draw(Block block) {
        return switch (block) {
            case Table<?> table ->
                titled(table.title(), aligned(table)) + (table.note().isEmpty() ? "" : "\n" + table.note());
            case Block.Paragraph paragraph -> paragraph.text();
            case Block.Items(String title, List<String> items) -> titled(title, String.join("\n", items));
            case Block.Facts facts -> facts.title() + "\n" + indented(String.join("\n", facts.lines()));
            case Block.Code(String title, String text) -> indented(titled(title, text));
            case Chart _, Block.Tabs _ -> "";
        };
    }

    private static String titled(String title, String text) {
        return title.isEmpty() ? text : title + ":\n" + indented(text);
    }

    private static String indented(String text) {
        return INDENT + text.replace("\n", "\n" + INDENT);
    }

    private static String aligned(Table<?> table) {
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(1L + table.size()).toList();
        for (Table.Column column : table.textColumns()) {
            List<String> texts = new ArrayList<>(List.of(column.heading()));
            column.cells().forEach(cell -> texts.add(cell.fullText()));
            int width = texts.stream().mapToInt(String::length).max().orElseThrow();
            for (int line = 0; line < texts.size(); line++) {
                String text = texts.get(line).replace('\n', ' ').replace('\t', ' ');
                String padding = " ".repeat(width - text.length());
                lines.get(line)
                        .append(column.isNumeric() ? padding + text : text + padding)
                        .append(COLUMN_GAP);
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).collect(Collectors.joining("\n"));
    }
}
