package dev.lockstep.app.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Tells one build of some code from another, wherever it is installed. It guards against accident, not forgery. */
final class BuildHash extends OutputStream {
    // Two checksums that the CPU computes: a cryptographic digest would cost start-up time.
    private final CRC32 high = new CRC32();
    private final CRC32C low = new CRC32C();

    BuildHash text(String text) {
        byte[] bytes = (text + "\n").getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
        return this;
    }

    /** Adds a file, or every file under a folder. */
    BuildHash content(Path path) {
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = tree.filter(Files::isRegularFile).sorted().toList();
            for (Path file : files) {
                text(path.relativize(file).toString());
                try (InputStream in = Files.newInputStream(file)) {
                    in.transferTo(this);
                }
            }
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + path, e);
        }
    }

    String hex() {
        return HexFormat.of().toHexDigits(high.getValue() << Integer.SIZE | low.getValue());
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        high.update(bytes, offset, length);
        low.update(bytes, offset, length);
    }
}
