package dev.lockstep.app.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A kind of file that Lockstep writes under a name of the user's choice. Only a file of the same kind is replaced, so a
 * slip in the name cannot destroy their data.
 *
 * @param name with its article, as in "a baseline"
 * @param start what a file of this kind starts with
 */
public record OwnFile(String name, Pattern start) {
    private static final int BYTES_READ = 1 << 20;

    public OwnFile(String name, String start) {
        this(name, Pattern.compile(start));
    }

    public void checkReplaceable(Path file) {
        if (Files.exists(file) && !isBlankOrOwn(file)) {
            throw new BadInput(file + " exists and is not " + name + ". Name another file, or delete it first.");
        }
    }

    private boolean isBlankOrOwn(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(BYTES_READ), StandardCharsets.UTF_8);
            return text.isBlank() || start.matcher(text).lookingAt();
        } catch (IOException e) {
            throw new BadInput("Cannot read " + file + " to see what it holds (" + e + "). Name another file.", e);
        }
    }
}
