package dev.lockstep.app.data;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.terminal.StatusLine;
import dev.lockstep.app.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;

/** A published file, held in memory so that nothing unverified ever reaches the disk. */
record Download(String address, byte[] content) {
    private static final int TIMEOUT_MILLIS = 20_000;
    private static final int MOST_BYTES = 1 << 26;
    private static final int PROGRESS_STEP_BYTES = 1 << 19;

    static Download of(String address) {
        Terminal.message("Downloading " + address);
        try {
            URLConnection connection = URI.create(address).toURL().openConnection();
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                return new Download(address, readWithProgress(in, connection.getContentLengthLong()));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInput(
                    "Cannot download " + address + " (" + e.getClass().getSimpleName() + ": " + e.getMessage() + ").",
                    e);
        } finally {
            StatusLine.clear();
        }
    }

    private static byte[] readWithProgress(InputStream in, long length) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] step = in.readNBytes(PROGRESS_STEP_BYTES);
                step.length > 0;
                step = in.readNBytes(PROGRESS_STEP_BYTES)) {
            content.write(step);
            if (content.size() > MOST_BYTES) {
                throw new IOException("the file is far larger than the published one");
            }
            if (StatusLine.isLive()) {
                StatusLine.show(content.size() / 1000 + (length > 0 ? " of " + length / 1000 : "") + " kB");
            }
        }
        return content.toByteArray();
    }

    IdxFile asIdx() {
        try {
            return IdxFile.read(address, new ByteArrayInputStream(content));
        } catch (IOException e) {
            throw Unreadable.file(address, e);
        }
    }

    void saveAs(Path file) throws IOException {
        Files.write(file, content);
    }
}
