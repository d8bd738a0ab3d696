package dev.lockstep.app.gate;

import dev.lockstep.app.gate.GateResult.Difference;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A gate for a pull request or a job summary, in GitHub's and GitLab's Markdown. */
public final class GateMarkdown {
    private static final String START = "<!-- lockstep gate -->";
    private static final String END = "<!-- end of lockstep gate -->";
    private static final Pattern SECTION = Pattern.compile(START + ".*?" + END + "\\R?", Pattern.DOTALL);

    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#!]");
    /** What would make a mention or a link of plain text, escaped or not. */
    private static final Pattern LINK_START = Pattern.compile("@|:(?=//)|(?<=www)\\.");

    private GateMarkdown() {}

    /** Between invisible marks, so that a later gate can tell it from the rest of its file. */
    public static String section(GateResult result) {
        return START + "\n" + of(result) + "\n" + END + "\n";
    }

    /** Latin-1 gives back every other byte as it was, whatever the file's encoding. */
    public static void removeSections(Path file) throws IOException {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        String rest = SECTION.matcher(text).replaceAll("");
        if (!rest.equals(text)) {
            Files.writeString(file, rest, StandardCharsets.ISO_8859_1);
        }
    }

    static String of(GateResult result) {
        StringBuilder page = new StringBuilder("### " + text(result.headline()) + "\n\n");
        page.append("Spec " + text(result.name()) + ", compared with " + text(result.comparedWith()) + ".\n\n");
        result.warnings().forEach(warning -> page.append("> **" + text(warning) + "**\n\n"));
        page.append(table(
                Wording.HEADINGS,
                result.judgements().stream().map(Wording::cells).toList()));
        for (Judgement judgement : result.explained()) {
            page.append("\n- " + text(Wording.explanation(judgement)) + "\n");
        }
        return page
                + differences("Changed in the spec", result.specChanges())
                + differences("Changed in provenance", result.provenanceChanges());
    }

    private static String differences(String title, List<Difference> differences) {
        List<List<String>> rows = differences.stream()
                .map(one -> List.of(one.key(), one.baseline(), one.current()))
                .toList();
        return rows.isEmpty() ? "" : "\n#### " + title + "\n\n" + table(List.of("key", "baseline", "now"), rows);
    }

    private static String table(List<String> headings, List<List<String>> rows) {
        StringBuilder table = new StringBuilder(
                row(headings.stream().map(heading -> heading.replace(">", "")).toList()));
        headings.forEach(heading -> table.append(heading.startsWith(">") ? "|--:" : "|---"));
        table.append("|\n");
        rows.forEach(cells -> table.append(row(cells)));
        return table.toString();
    }

    private static String row(List<String> cells) {
        return cells.stream().map(GateMarkdown::text).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String text(String plain) {
        String escaped = MARKUP.matcher(plain.replaceAll("\\p{Cntrl}", " ")).replaceAll("\\\\$0");
        return LINK_START.matcher(escaped).replaceAll("$0&#8203;");
    }
}
