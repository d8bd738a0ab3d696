package dev.lockstep.app.data.builtin;

import static dev.lockstep.app.support.LoopbackServer.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.support.LoopbackServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadTest {
    private static final String USER = "http://me:p%40ss+w@rd@";
    private static final String SIGNED_IN =
            "Basic " + Base64.getEncoder().encodeToString("me:p@ss+w@rd".getBytes(UTF_8));

    @Test
    void eachStepOfARedirectTakesItsOwnRouteAndOnlyTheProxySeesItsPassword() throws IOException {
        try (LoopbackServer exempt = new LoopbackServer(request -> answer(request, 200, "content"));
                LoopbackServer mirror = new LoopbackServer(request -> answer(request, 200, "past the proxy"));
                LoopbackServer proxy = new LoopbackServer(request -> {
                    request.getResponseHeaders().add("Location", exempt.url() + "/moved");
                    answer(request, 302, "");
                })) {
            Map<String, String> environment =
                    Map.of("http_proxy", USER + proxy.authority(), "NO_PROXY", exempt.authority());
            assertThat(Download.of(mirror.url() + "/file", environment, Watcher.SILENT)
                            .content())
                    .asString(UTF_8)
                    .isEqualTo("content");
            assertThat(proxy.targets()).containsExactly(mirror.url() + "/file");
            assertThat(proxy.headers("Proxy-Authorization")).containsExactly(SIGNED_IN);
            assertThat(exempt.headers("Proxy-Authorization")).containsOnlyNulls();
        }
    }

    @Test
    void httpsAsksTheProxyForATunnelAndARefusalIsExplained() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
                LoopbackServer origin = new LoopbackServer(request -> answer(request, 200, ""))) {
            FutureTask<List<String>> head = new FutureTask<>(() -> {
                try (Socket client = proxy.accept()) {
                    List<String> lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                            .lines()
                            .takeWhile(line -> !line.isEmpty())
                            .toList();
                    client.getOutputStream()
                            .write(
                                    "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=\"a\"\r\nContent-Length: 0\r\n\r\n"
                                            .getBytes(UTF_8));
                    return lines;
                }
            });
            Thread.startVirtualThread(head);
            Map<String, String> environment = Map.of("HTTPS_PROXY", USER + "127.0.0.1:" + proxy.getLocalPort());
            assertThatThrownBy(
                            () -> Download.of("https://" + origin.authority() + "/file", environment, Watcher.SILENT))
                    .hasMessageContainingAll("407", "HTTPS_PROXY");
            assertThat(head.get())
                    .contains("CONNECT " + origin.authority() + " HTTP/1.1", "Proxy-Authorization: " + SIGNED_IN);
        }
    }

    @Test
    void aFileThatIsFarTooLargeIsNotReadToItsEnd() throws IOException {
        CompletableFuture<Boolean> sentAll = new CompletableFuture<>();
        try (LoopbackServer server = new LoopbackServer(request -> {
            byte[] megabyte = new byte[1 << 20];
            try (request) {
                request.sendResponseHeaders(200, 1000L * megabyte.length);
                for (int i = 0; i < 1000; i++) {
                    request.getResponseBody().write(megabyte);
                }
                sentAll.complete(true);
            } finally {
                sentAll.complete(false);
            }
        })) {
            assertThatThrownBy(() -> Download.of(server.url(), Map.of(), Watcher.SILENT))
                    .hasMessageContaining("far larger");
            assertThat(sentAll.join()).isFalse();
        }
    }

    @Test
    void progressGoesToTheWatcher() throws IOException {
        List<String> heard = new ArrayList<>();
        Watcher watcher = new Watcher() {
            @Override
            public void message(String text) {
                heard.add(text);
            }

            @Override
            public void status(String text) {
                heard.add(text);
            }

            @Override
            public Duration statusInterval() {
                return Duration.ZERO;
            }
        };
        try (LoopbackServer server = new LoopbackServer(request -> {
            try (request) {
                request.sendResponseHeaders(200, 600_000);
                request.getResponseBody().write(new byte[600_000]);
            }
        })) {
            assertThat(Download.of(server.url(), Map.of(), watcher).content()).hasSize(600_000);
            assertThat(heard).containsExactly("Downloading " + server.url(), "524 of 600 kB", "600 of 600 kB");
        }
    }

    @Test
    void aMirrorMayBeAFolder(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "content");
        assertThat(Download.of(file.toUri().toString(), Map.of(), Watcher.SILENT)
                        .content())
                .asString(UTF_8)
                .isEqualTo("content");
    }
}
