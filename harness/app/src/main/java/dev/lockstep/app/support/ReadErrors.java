package dev.lockstep.app.support;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;

/** Words for a file that cannot be read, or is not what it should be. */
public final class ReadErrors {
    private ReadErrors() {}

    public static BadInput file(Object source, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "it does not exist";
            case AccessDeniedException _ -> "permission is denied";
            default ->
                source instanceof Path path && Files.isDirectory(path)
                        ? "it is a folder, not a file"
                        : String.valueOf(cause.getMessage());
        };
        return new BadInput("Cannot read " + source + ": " + reason + ".", cause);
    }

    /** A table is read more than once, and a pipe would give each reading a different part. */
    public static void refusePipe(Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            throw new BadInput(file + " is a pipe or a device. Save the rows to a file, and name that.");
        }
    }

    /** What a file's first bytes look like, to follow "found". */
    public static String describe(byte[] start) {
        String text = new String(start, StandardCharsets.ISO_8859_1);
        String lower = text.strip().toLowerCase(Locale.ROOT);
        if (start.length == 0) {
            return "an empty file";
        }
        if (lower.startsWith("<!do") || lower.startsWith("<htm") || lower.startsWith("<?xm")) {
            return "an HTML or XML page, as a failed download leaves";
        }
        if (text.startsWith("PK")) {
            return "a zip archive, such as an Excel workbook or a torch.save file";
        }
        if (text.startsWith("\u001f\u008b")) {
            return "gzip data";
        }
        return text.chars().allMatch(c -> c < 0x7f && (c >= ' ' || Character.isWhitespace(c)))
                ? "text that starts " + Names.quote(text)
                : "the bytes " + HexFormat.ofDelimiter(" ").formatHex(start, 0, Math.min(8, start.length));
    }
}
