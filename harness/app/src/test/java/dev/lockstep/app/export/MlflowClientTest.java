package dev.lockstep.app.export;

import static dev.lockstep.app.support.LoopbackServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.LoopbackServer;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong on the way to MLflow. {@link MlflowExportTest} has the real server. */
class MlflowClientTest {
    private static final String EXPERIMENT =
            "{\"experiment\": {\"experiment_id\": \"7\", \"lifecycle_stage\": \"active\"}}";
    private static final Map<String, String> NO_WAITING =
            Map.of("MLFLOW_TRACKING_TOKEN", "made-up", "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", "0");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:5000",
                "./mlruns",
                "sqlite:///a.db",
                "http://",
                "http://me:secret@localhost",
                "a b",
                "http://me:secret@a_b",
                "http://a_b:x",
                "http://a:99999",
                "http://:5000"
            })
    void anythingButAServersAddressIsRefusedWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> new MlflowClient(url, Map.of()))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("http://localhost:5000")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "200, <html>, 1, Give the address of an MLflow",
        "200, {}, 1, Give the address of an MLflow",
        "404, '', 1, Give the address of an MLflow",
        "302, '', 1, HTTP 302",
        "401, '', 1, MLFLOW_TRACKING_TOKEN",
        "403, '{\"message\": \"Not in this team\"}', 1, (HTTP 403: Not in this team)",
        "403, <h1>Outside the office</h1>, 1, (HTTP 403: Outside the office)",
        "501, '', 1, only what is missing",
        "503, '', 8, only what is missing"
    })
    void anotherKindOfAnswerIsExplained(int status, String body, int requests, String message) throws IOException {
        try (LoopbackServer server = new LoopbackServer(request -> {
            request.getResponseHeaders().add("Location", "/elsewhere");
            answer(request, status, body);
        })) {
            MlflowClient client = new MlflowClient(server.url(), NO_WAITING);
            assertThatThrownBy(() -> client.experiment("one")).hasMessageContaining(message);
            assertThat(server.headers("Authorization")).hasSize(requests).containsOnly("Bearer made-up");
        }
    }

    /** Status 0 stands for a connection that is closed without an answer. */
    @ParameterizedTest
    @ValueSource(ints = {0, 408, 429, 500, 502, 503, 504})
    void aPassingFailureIsRetried(int status) throws IOException {
        AtomicInteger failures = new AtomicInteger(2);
        try (LoopbackServer server = new LoopbackServer(request -> {
            if (failures.getAndDecrement() <= 0) {
                answer(request, 200, EXPERIMENT);
            } else if (status == 0) {
                request.close();
            } else {
                answer(request, status, "");
            }
        })) {
            assertThat(new MlflowClient(server.url(), NO_WAITING).experiment("one"))
                    .isEqualTo("7");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1, '', 0",
        "2, '', 4",
        "3, soon, 8",
        "7, '', 120",
        "1, 30, 30",
        "3, 1, 1",
        "3, 0, 8",
        "1, 99999999999, 21600",
        "1, 'Thu, 01 Jan 1970 00:01:30 GMT', 90"
    })
    void waitsAsLongAsMlflowsOwnClient(int retry, String retryAfter, long seconds) {
        assertThat(MlflowRetries.of(Map.of())
                        .pause(retry, retryAfter, Instant.EPOCH)
                        .toSeconds())
                .isEqualTo(seconds);
    }

    @Test
    void aContainersNameIsReachedThroughTheProxyWithTheWorkspace() throws IOException {
        try (LoopbackServer proxy = new LoopbackServer(request -> answer(request, 200, EXPERIMENT))) {
            Map<String, String> environment = Map.of("HTTP_PROXY", proxy.url(), "MLFLOW_WORKSPACE", " team-a ");
            assertThat(new MlflowClient("http://mlflow_server:5000/", environment).experiment("one"))
                    .isEqualTo("7");
            assertThat(proxy.targets()).singleElement().asString().startsWith("http://mlflow_server:5000/api/2.0/");
            assertThat(proxy.headers("X-MLFLOW-WORKSPACE")).containsExactly("team-a");
        }
    }
}
