package dev.lockstep.app.data.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.lockstep.app.data.Fixtures;
import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.support.Sha256;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A made-up set, served on loopback. */
class PublishedDatasetTest {
    private final AtomicInteger requests = new AtomicInteger();
    private volatile UnaryOperator<byte[]> served = Fixtures::gzip;
    private HttpServer server;
    private Fixtures files;
    private PublishedDataset set;
    private Path cache;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        for (int i = 0; i < IdxDataset.NAMES.size(); i++) {
            byte[] content = Fixtures.idxSet().get(i);
            server.createContext("/tiny/" + IdxDataset.NAMES.get(i) + ".gz", exchange -> {
                requests.incrementAndGet();
                byte[] body = served.apply(content.clone());
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
                exchange.close();
            });
        }
        server.start();
        files = new Fixtures(folder);
        cache = folder.resolve("cache");
        List<String> checksums = Fixtures.idxSet().stream().map(Sha256::hex).toList();
        set = new PublishedDataset("tiny", "", folder.resolve("system"), checksums, List.of()).from(address());
    }

    private String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void downloadsOnce() {
        assertThat(set.read(cache, Watcher.SILENT).get(1).values()).containsExactly(200, 7, 7);
        assertThat(set.read(cache, Watcher.SILENT).get(1).values()).containsExactly(200, 7, 7);
        assertThat(requests).hasValue(4);
        assertThat(cache.resolve("datasets/tiny").toFile().list()).hasSize(4);
    }

    @Test
    void prefersTheCacheAndThenTheSystemsCopy() {
        files.writeIdxSet("system");
        assertThat(set.read(cache, Watcher.SILENT).get(0).source()).contains("system");
        files.writeIdxSet("cache/datasets/tiny");
        assertThat(set.read(cache, Watcher.SILENT).get(0).source()).contains("datasets");
        assertThat(requests).hasValue(0);
    }

    @Test
    void keepsNothingOfABadDownload() {
        served = content -> {
            content[content.length - 1]++;
            return Fixtures.gzip(content);
        };
        assertThat(files.refusal(() -> set.read(cache, Watcher.SILENT))).contains("checksum");
        served = content -> Arrays.copyOf(Fixtures.gzip(content), 20);
        assertThat(files.refusal(() -> set.read(cache, Watcher.SILENT))).contains("cut off");
        served = content -> "<html>Sign in".getBytes(StandardCharsets.UTF_8);
        assertThat(files.refusal(() -> set.read(cache, Watcher.SILENT))).contains("HTML");
        assertThat(cache).doesNotExist();
    }

    @Test
    void saysWhereToPutTheFilesWhenThereIsNoDownload() {
        assertThat(files.refusal(() -> set.from(address() + "/absent").read(cache, Watcher.SILENT)))
                .contains("Cannot download", "in cache/datasets/tiny.")
                .contains(IdxDataset.NAMES);
    }
}
