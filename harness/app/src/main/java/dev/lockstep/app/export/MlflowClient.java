package dev.lockstep.app.export;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** MLflow's REST API. It follows no redirect, so credentials go only to the server that was named. */
public final class MlflowClient {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(2);
    private static final int RUNS_A_PAGE = 1000;

    private final String server;
    private final @Nullable String authorization;
    private final HttpClient http;

    /** Takes credentials from the variables of {@code environment} that MLflow's own client reads. */
    public MlflowClient(String url, Map<String, String> environment) {
        server = server(url);
        authorization = authorization(environment);
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_LIMIT)
                .build();
    }

    public String server() {
        return server;
    }

    /** The id of the experiment of that name, which is made if there is none. */
    String experiment(String name) {
        Optional<JsonNode> found = send(
                request("experiments/get-by-name?experiment_name=" + URLEncoder.encode(name, StandardCharsets.UTF_8)));
        if (found.isEmpty()) {
            return text(post("experiments/create", Map.of("name", name)), "/experiment_id");
        }
        if (text(found.get(), "/experiment/lifecycle_stage").equals("deleted")) {
            throw new BadInput("MLflow's experiment " + Names.quote(name)
                    + " is deleted and still holds that name. Restore it, or choose another with --mlflow-experiment.");
        }
        return text(found.get(), "/experiment/experiment_id");
    }

    /** Those that are not deleted, each with its parameters, tags and the latest step of each metric. */
    List<JsonNode> runs(String experimentId) {
        List<JsonNode> runs = new ArrayList<>();
        String token = "";
        do {
            JsonNode page = post(
                    "runs/search",
                    Map.of("experiment_ids", List.of(experimentId), "max_results", RUNS_A_PAGE, "page_token", token));
            page.path("runs").forEach(runs::add);
            token = page.path("next_page_token").asString("");
        } while (!token.isEmpty());
        return runs;
    }

    JsonNode post(String endpoint, Map<String, ?> body) {
        return send(request(endpoint)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body))))
                .orElseThrow(() -> failure(new IOException("something that was being sent to has been removed")));
    }

    String text(JsonNode answer, String pointer) {
        String text = answer.at(pointer).asString("");
        if (text.isEmpty()) {
            throw notMlflow("JSON without " + pointer);
        }
        return text;
    }

    private HttpRequest.Builder request(String endpoint) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + "/api/2.0/mlflow/" + endpoint))
                .timeout(ANSWER_LIMIT);
        return authorization == null ? request : request.header("Authorization", authorization);
    }

    /** Empty where MLflow says that the thing does not exist. */
    private Optional<JsonNode> send(HttpRequest.Builder request) {
        HttpResponse<byte[]> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (IOException e) {
            throw failure(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(new InterruptedIOException());
        }
        int status = response.statusCode();
        JsonNode answer = parse(response.body());
        if (status == 200 && answer.isObject()) {
            return Optional.of(answer);
        }
        if (answer.path("error_code").asString("").equals("RESOURCE_DOES_NOT_EXIST")) {
            return Optional.empty();
        }
        if (status == 401 || status == 403) {
            throw new BadInput(server + " refused access (HTTP " + status + "). Set MLFLOW_TRACKING_TOKEN, or"
                    + " MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD.");
        }
        if (answer.has("error_code") || status == 429 || status >= 500) {
            throw failure(new IOException(
                    "HTTP " + status + " " + answer.path("message").asString("")));
        }
        throw notMlflow("HTTP " + status + " without MLflow's JSON");
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    private BadInput notMlflow(String answer) {
        return new BadInput(server + " answered " + answer + ". Give the address of an MLflow tracking server.");
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(
                "Cannot export to " + server + ". Check that MLflow is running there; the same command then sends only"
                        + " what is missing",
                cause);
    }

    /** Without the fragment that an address copied from MLflow's pages has. */
    private static String server(String url) {
        String remedy = "--mlflow takes a server's address, such as http://localhost:5000";
        URI uri;
        try {
            uri = new URI(url.strip().replaceFirst("/*(#.*)?$", ""));
        } catch (URISyntaxException e) {
            throw new BadInput(remedy + ".", e);
        }
        if (uri.getUserInfo() != null) {
            throw new BadInput(remedy + ". Put credentials in MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD.");
        }
        boolean web = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
        if (!web || uri.getHost() == null || uri.getQuery() != null || uri.getPort() > Character.MAX_VALUE) {
            throw new BadInput(remedy + ".");
        }
        return uri.toString();
    }

    private static @Nullable String authorization(Map<String, String> environment) {
        String user = environment.getOrDefault("MLFLOW_TRACKING_USERNAME", "");
        String password = environment.getOrDefault("MLFLOW_TRACKING_PASSWORD", "");
        if (!user.isEmpty() && !password.isEmpty()) {
            return "Basic "
                    + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
        }
        String token = environment.getOrDefault("MLFLOW_TRACKING_TOKEN", "").strip();
        if (!token.matches("\\p{Graph}*")) {
            throw new BadInput("MLFLOW_TRACKING_TOKEN holds a character that no token has. Set it again.");
        }
        return token.isEmpty() ? null : "Bearer " + token;
    }
}
