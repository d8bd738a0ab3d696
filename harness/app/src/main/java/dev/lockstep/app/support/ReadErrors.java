package dev.lockstep.app.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;

/** Explains why a file cannot be read, or is not in the format that was expected. */
public final class ReadErrors {
    public static final int START_BYTES = 32;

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

    /** Reads a file's first bytes, from which its format is detected. */
    public static byte[] start(Path file) {
        // The file is opened again afterwards, and a pipe would then give only what is left.
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            throw new BadInput(file + " is a pipe or a device. Save the rows to a file, and name that.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(START_BYTES);
        } catch (IOException e) {
            throw file(file, e);
        }
    }

    /** Describes a file's first bytes, for a message that goes on after "found". */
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
