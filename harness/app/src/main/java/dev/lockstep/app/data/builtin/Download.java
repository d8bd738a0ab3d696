package dev.lockstep.app.data.builtin;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Http;
import dev.lockstep.app.support.ProgressListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.apache.hc.client5.http.classic.methods.HttpGet;

/** A published file, held in memory so that nothing unverified ever reaches the disk. */
record Download(String address, byte[] content) {
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(20);
    private static final int MOST_BYTES = 1 << 26;
    private static final int PROGRESS_STEP_BYTES = 1 << 19;

    static Download of(String address, Map<String, String> environment, ProgressListener progress) {
        progress.message("Downloading " + address);
        Http http = new Http(environment, SILENCE_LIMIT, Http.Redirects.FOLLOWED);
        try (http) {
            return new Download(address, content(URI.create(address), http, progress));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInput(
                    "Cannot download " + address + http.route() + " ("
                            + e.getClass().getSimpleName() + ": " + e.getMessage() + ").",
                    e);
        }
    }

    private static byte[] content(URI address, Http http, ProgressListener progress) throws IOException {
        if ("file".equalsIgnoreCase(address.getScheme())) {
            try (InputStream in = address.toURL().openStream()) {
                return readWithProgress(in, 0, progress);
            }
        }
        return http.send(new HttpGet(address), response -> {
            if (response.getCode() != 200) {
                throw new IOException("HTTP " + response.getCode());
            }
            return readWithProgress(
                    response.getEntity().getContent(), response.getEntity().getContentLength(), progress);
        });
    }

    private static byte[] readWithProgress(InputStream in, long length, ProgressListener progress) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        long lastStatus = System.nanoTime();
        for (byte[] step = in.readNBytes(PROGRESS_STEP_BYTES);
                step.length > 0;
                step = in.readNBytes(PROGRESS_STEP_BYTES)) {
            content.write(step);
            if (content.size() > MOST_BYTES) {
                throw new IOException("the file is far larger than the published one");
            }
            if (System.nanoTime() - lastStatus >= progress.statusInterval().toNanos()) {
                lastStatus = System.nanoTime();
                progress.status(content.size() / 1000 + (length > 0 ? " of " + length / 1000 : "") + " kB");
            }
        }
        return content.toByteArray();
    }
}
