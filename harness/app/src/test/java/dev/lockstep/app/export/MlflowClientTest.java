package dev.lockstep.app.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong before MLflow is reached. {@link MlflowExportTest} has the real server. */
class MlflowClientTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"localhost:5000", "./mlruns", "sqlite:///a.db", "http://", "http://me:secret@localhost", "a b"})
    void anythingButAServersAddressIsRefusedWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> new MlflowClient(url, Map.of()))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("http://localhost:5000")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "200, <html>, Give the address of an MLflow",
        "200, {}, Give the address of an MLflow",
        "404, '', Give the address of an MLflow",
        "302, '', HTTP 302",
        "401, '', MLFLOW_TRACKING_TOKEN",
        "503, '', only what is missing"
    })
    void anotherKindOfAnswerIsExplainedAfterOneRequest(int status, String body, String message) throws IOException {
        List<String> credentials = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            credentials.add(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        try {
            MlflowClient client = new MlflowClient(
                    "http://127.0.0.1:" + server.getAddress().getPort(), Map.of("MLFLOW_TRACKING_TOKEN", "made-up"));
            assertThatThrownBy(() -> client.experiment("one")).hasMessageContaining(message);
            assertThat(credentials).containsExactly("Bearer made-up");
        } finally {
            server.stop(0);
        }
    }
}
