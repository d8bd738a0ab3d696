package dev.lockstep.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.analysis.MadeUpRun;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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

    private String get(String page, String... headers) throws IOException {
        return ask("GET " + server.address().getPath() + page, headers);
    }

    private void storeAnExperiment(String name) {
        try (Store store = Store.open(storeFolder)) {
            new MadeUpRun("a").store(store.startExperiment(Experiment.Kind.RUN, name), 0.5);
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
        String empty = get("", "Host: localhost");
        assertThat(empty).contains("Nothing is stored yet");
        assertThat(storeFolder).doesNotExist();
        try (Store store = Store.open(storeFolder)) {
            ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, "later");
            new MadeUpRun("a").store(log, 0.8125);
            store.flush();
            String page = Reports.fileName(store.experiment(log.id()));
            String first = get(page, "Host: 127.0.0.1:9000", "If-None-Match: " + versionOf(empty));
            assertThat(first).startsWith("HTTP/1.1 200").contains("81.25%");
            assertThat(get(page, "Host: localhost", "If-None-Match: " + versionOf(first)))
                    .startsWith("HTTP/1.1 304");

            new MadeUpRun("b").store(log, 0.9375);
            store.flush();
            assertThat(get(page, "Host: localhost", "If-None-Match: " + versionOf(first)))
                    .contains("93.75%");
        }
    }

    @Test
    void refusesOtherHostsWritesAndFiles() throws IOException {
        for (String host : new String[] {"Host: example.test", "Host: localhost.example.test:80", "Accept: */*"}) {
            assertThat(get("", host))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("<html", server.address().getPath());
        }
        String root = server.address().getPath();
        assertThat(ask("POST " + root, "Host: localhost", "Content-Length: 0")).startsWith("HTTP/1.1 405");
        assertThat(get("../store/lockstep.mv.db", "Host: localhost")).startsWith("HTTP/1.1 404");
        assertThat(ask("HEAD " + root, "Host: localhost"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
    }

    @Test
    void refusesRequestsWithoutItsOwnToken() throws IOException {
        storeAnExperiment("private");
        String root = server.address().getPath();
        assertThat(root).matches("/[0-9a-f]{32}/");
        String token = root.substring(1, 33);
        try (ReportServer other = new ReportServer(storeFolder, 0)) {
            for (String path : List.of("/", "/index.html", other.address().getPath(), "/" + token.substring(1) + "/")) {
                assertThat(ask("GET " + path, "Host: localhost"))
                        .startsWith("HTTP/1.1 403")
                        .doesNotContainIgnoringCase("private", "ETag", token);
            }
        }
        assertThat(get("", "Host: localhost")).contains("private-run-");
    }

    @Test
    void followsAStoreThatIsDeletedOrReplaced() throws IOException {
        storeAnExperiment("first");
        String first = get("", "Host: localhost");
        assertThat(first).contains("first-run-");

        Folders.deleteTree(storeFolder);
        storeAnExperiment("second");
        String second = get("", "Host: localhost", "If-None-Match: " + versionOf(first));
        assertThat(second).contains("second-run-").doesNotContain("first-run-");

        Folders.deleteTree(storeFolder);
        assertThat(get("", "Host: localhost", "If-None-Match: " + versionOf(second)))
                .contains("Nothing is stored yet");
        assertThat(storeFolder).doesNotExist();
    }

    @Test
    void saysThatAStoreIsDamagedUntilItIsRestored() throws IOException {
        storeAnExperiment("first");
        Path database = storeFolder.resolve("lockstep.mv.db");
        String version = versionOf(get("", "Host: localhost"));
        byte[] whole = Files.readAllBytes(database);
        Files.write(database, Arrays.copyOf(whole, 8192));
        assertThat(get("", "Host: localhost", "If-None-Match: " + version))
                .startsWith("HTTP/1.1 503")
                .contains("is damaged");
        assertThatThrownBy(() -> new ReportServer(storeFolder, 0)).hasMessageContaining("is damaged");

        Files.write(database, whole);
        assertThat(get("", "Host: localhost")).contains("first-run-");
    }

    @Test
    void aTakenPortIsBadInput() {
        assertThatThrownBy(() -> new ReportServer(storeFolder, server.address().getPort()))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("--port");
    }
}
