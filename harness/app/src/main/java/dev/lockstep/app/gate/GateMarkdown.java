package dev.lockstep.app.gate;

import dev.lockstep.app.support.OwnFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Marks a gate's section in a Markdown file that others also write to, so that the next gate can replace it. */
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

    private GateMarkdown() {}

    /** The section stands between invisible marks. Their checksum shows whether anyone has edited it since. */
    public static String section(GateResult result) {
        String body = GateLayout.markdown(result) + "\n";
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

    /** The checksum covers only the ASCII characters, which are the same in UTF-8 and Latin-1. */
    private static String checksum(String body) {
        return OwnFile.checksum(body.replaceAll("\\P{ASCII}", ""));
    }

    private static boolean isStepSummary(Path file) throws IOException {
        String summary = System.getenv("GITHUB_STEP_SUMMARY");
        return summary != null && Files.exists(Path.of(summary)) && Files.isSameFile(file, Path.of(summary));
    }
}
