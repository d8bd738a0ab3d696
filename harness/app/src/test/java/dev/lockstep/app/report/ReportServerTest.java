package dev.lockstep.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.analysis.MadeUpRun;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportServerTest {
    private Path storeFolder;
    private ReportServer server;

    @BeforeEach
    void start(@TempDir Path folder) {
        storeFolder = folder.resolve("store");
        server = new ReportServer(storeFolder, 0);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    /** By hand, since an HTTP client sets the Host header itself. */
    private String ask(String request, String... headers) throws IOException {
        try (Socket socket =
                new Socket(server.address().getHost(), server.address().getPort())) {
            String text = request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String versionOf(String reply) {
        return reply.lines()
                .filter(line -> line.regionMatches(true, 0, "ETag:", 0, 5))
                .findFirst()
                .orElseThrow()
                .substring(5)
                .strip();
    }

    @Test
    void followsAStoreThatIsMadeAfterItStarts() throws IOException {
        String empty = ask("GET /", "Host: localhost");
        assertThat(empty).contains("Nothing is stored yet");
        assertThat(storeFolder).doesNotExist();
        try (Store store = Store.open(storeFolder)) {
            ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, "later");
            new MadeUpRun("a").store(log, 0.8125);
            store.flush();
            String page = "GET /" + Reports.fileName(store.experiment(log.id()));
            String first = ask(page, "Host: 127.0.0.1:9000", "If-None-Match: " + versionOf(empty));
            assertThat(first).startsWith("HTTP/1.1 200").contains("81.25%");
            assertThat(ask(page, "Host: localhost", "If-None-Match: " + versionOf(first)))
                    .startsWith("HTTP/1.1 304");

            new MadeUpRun("b").store(log, 0.9375);
            store.flush();
            assertThat(ask(page, "Host: localhost", "If-None-Match: " + versionOf(first)))
                    .contains("93.75%");
        }
    }

    @Test
    void refusesOtherHostsWritesAndFiles() throws IOException {
        for (String host : new String[] {"Host: example.test", "Host: localhost.example.test:80", "Accept: */*"}) {
            assertThat(ask("GET /", host)).startsWith("HTTP/1.1 403").doesNotContain("<html");
        }
        assertThat(ask("POST /", "Host: localhost", "Content-Length: 0")).startsWith("HTTP/1.1 405");
        assertThat(ask("GET /../store/lockstep.mv.db", "Host: localhost")).startsWith("HTTP/1.1 404");
        assertThat(ask("HEAD /", "Host: localhost")).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n");
    }

    @Test
    void aTakenPortIsBadInput() {
        assertThatThrownBy(() -> new ReportServer(storeFolder, server.address().getPort()))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("--port");
    }
}
