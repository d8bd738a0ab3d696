package dev.lockstep.app.document;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws blocks in GitHub's and GitLab's Markdown, under a heading that suits a comment or a job summary. */
public final class Markdown {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#!]");
    /** These would make a mention or a link even when escaped, so a zero-width space goes after them. */
    private static final Pattern LINK_START = Pattern.compile("@|:(?=//)|(?<=www)\\.");

    private Markdown() {}

    public static String of(String heading, List<Block> blocks) {
        return "### " + escaped(heading) + "\n"
                + blocks.stream()
                        .filter(block -> !block.isEmpty())
                        .map(Markdown::draw)
                        .collect(Collectors.joining());
    }

    /** The result starts with a blank line and ends with a line feed. */
    private static String draw(Block block) {
        return switch (block) {
            case Table<?> table -> title(table.title()) + table(table) + paragraph("", table.note(), "");
            case Block.Paragraph(String text, Tone tone) ->
                tone == Tone.PLAIN ? paragraph("", text, "") : paragraph("> **", text, "**");
            case Block.Items(String title, List<String> items) -> title(title) + bullets(items);
            case Block.Facts facts -> title(facts.title()) + bullets(facts.lines());
            case Block.Code(String title, String text) -> title(title) + "\n" + text.indent(4);
            case Chart _, Block.Tabs _ -> "";
        };
    }

    private static String title(String title) {
        return paragraph("#### ", title, "");
    }

    private static String paragraph(String before, String text, String after) {
        return text.isEmpty() ? "" : "\n" + before + escaped(text) + after + "\n";
    }

    private static String bullets(List<String> items) {
        return items.stream().map(Markdown::escaped).collect(Collectors.joining("\n- ", "\n- ", "\n"));
    }

    private static String table(Table<?> table) {
        List<Table.Column> columns = table.textColumns();
        StringBuilder text = new StringBuilder("\n").append(row(columns.stream().map(Table.Column::heading)));
        columns.forEach(column -> text.append(column.isNumeric() ? "|--:" : "|---"));
        text.append("|\n");
        IntStream.range(0, table.size())
                .forEach(row -> text.append(row(
                        columns.stream().map(column -> column.cells().get(row).fullText()))));
        return text.toString();
    }

    private static String row(Stream<String> cells) {
        return cells.map(Markdown::escaped).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String escaped(String plain) {
        String escaped = MARKUP.matcher(plain.replaceAll("\\p{Cntrl}", " ")).replaceAll("\\\\$0");
        return LINK_START.matcher(escaped).replaceAll("$0&#8203;");
    }
}
