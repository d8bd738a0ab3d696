package dev.lockstep.app.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * A kind of file that Lockstep writes, and the proof that an existing file is one. {@link Outputs} has the rule that
 * uses it.
 *
 * @param name with its article, as in "a baseline"
 */
public record OwnFile(String name, Proof proof) {
    private static final int BYTES_READ = 1 << 20;

    @FunctionalInterface
    public interface Proof {
        boolean holdsFor(Path file) throws IOException;
    }

    /** The signature is a regular expression for the file's very start, which no other program writes. */
    public static OwnFile startingWith(String name, String signature) {
        Pattern pattern = Pattern.compile(signature);
        return new OwnFile(name, file -> pattern.matcher(head(file)).lookingAt());
    }

    /** The file's first megabyte, without the byte-order mark that an editor may have added. */
    public static String head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(BYTES_READ), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        }
    }

    /** Eight digits to write beside a text, which show later whether it was edited. Line endings do not count. */
    public static String checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.replace("\r", "").getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /** Whether nothing of the user's is lost with this file: it is missing, blank or of this kind. */
    public boolean isReplaceable(Path file) {
        try {
            return !Files.exists(file) || (Files.isRegularFile(file) && (isBlank(file) || proof.holdsFor(file)));
        } catch (IOException e) {
            throw new BadInput("Cannot read " + file + " to see what it holds (" + e + "). Name another file.", e);
        }
    }

    public void checkReplaceable(Path file) {
        if (!isReplaceable(file)) {
            throw new BadInput(file + " exists and is not " + name + ". Move it away, or write somewhere else.");
        }
    }

    private static boolean isBlank(Path file) throws IOException {
        return Files.size(file) <= BYTES_READ && head(file).isBlank();
    }
}
