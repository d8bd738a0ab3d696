package dev.lockstep.app.gate;

import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.support.OwnFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A gate for a pull request or a job summary, in GitHub's and GitLab's Markdown. */
public final class GateMarkdown {
    private static final String START = "<!-- lockstep gate -->";
    private static final String END = "<!-- end of lockstep gate";

    /** A code block, which may quote a section, or a section. Text is escaped, so no comment starts inside one. */
    private static final Pattern CODE_OR_SECTION = Pattern.compile("(?ms)^(?<fence>```|~~~).*?^\\k<fence>|" + START
            + "\\r?\\n(?<body>(?:[^<]++|<(?!!))*+)" + END + " (?:(?<checksum>\\p{XDigit}{8}) )?-->(?:\\r?\\n)?");

    /** Lockstep 0.1.0 wrote no checksum, so its sections are known by their lines. */
    private static final Pattern BODY_WITHOUT_CHECKSUM = Pattern.compile(
            "(?d)### Gate .*\\s+Spec .*, compared with .*(?:\\s++(?:\\||> \\*\\*|- |#### Changed in ).*+)++\\s*");

    /** A section is added to any Markdown, but not to a file of another kind, which it would spoil. */
    public static final OwnFile KIND = new OwnFile("a Markdown file", file -> {
        String text = OwnFile.head(file);
        return !text.contains("\0")
                && (file.toRealPath().toString().matches("(?i).*\\.(md|markdown)")
                        || isStepSummary(file)
                        || !withoutSections(text).equals(text));
    });

    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#!]");
    /** What would make a mention or a link of plain text, escaped or not. */
    private static final Pattern LINK_START = Pattern.compile("@|:(?=//)|(?<=www)\\.");

    private GateMarkdown() {}

    /** Between invisible marks, with a checksum, so that a later gate can tell it from all that others wrote. */
    public static String section(GateResult result) {
        String body = of(result) + "\n";
        return START + "\n" + body + END + " " + checksum(body) + " -->\n";
    }

    /** Latin-1 gives back every other byte as it was, whatever the file's encoding. */
    public static void removeSections(Path file) throws IOException {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        String rest = withoutSections(text);
        if (!rest.equals(text)) {
            Files.writeString(file, rest, StandardCharsets.ISO_8859_1);
        }
    }

    private static String withoutSections(String text) {
        return CODE_OR_SECTION.matcher(text).replaceAll(found -> isUnedited(found) ? "" : "$0");
    }

    private static boolean isUnedited(MatchResult section) {
        String body = section.group("body");
        String checksum = section.group("checksum");
        return body != null
                && (checksum == null ? BODY_WITHOUT_CHECKSUM.matcher(body).matches() : checksum.equals(checksum(body)));
    }

    /** Of the ASCII characters, which are the same in UTF-8 and Latin-1. */
    private static String checksum(String body) {
        return OwnFile.checksum(body.replaceAll("\\P{ASCII}", ""));
    }

    private static boolean isStepSummary(Path file) throws IOException {
        String summary = System.getenv("GITHUB_STEP_SUMMARY");
        return summary != null && Files.exists(Path.of(summary)) && Files.isSameFile(file, Path.of(summary));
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
