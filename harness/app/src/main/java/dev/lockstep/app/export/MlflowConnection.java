package dev.lockstep.app.export;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Http;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Requests to one MLflow server. It follows no redirect, so credentials go only to the server that was named. */
final class MlflowConnection {
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);
    /** An address that has never answered is more likely mistyped than busy. */
    private static final int RETRIES_BEFORE_ANY_ANSWER = 2;

    private static final int LONGEST_REASON = 300;

    private record Answer(int status, String retryAfter, String body) {
        static Answer of(ClassicHttpResponse response) throws IOException {
            Header retryAfter = response.getFirstHeader("Retry-After");
            byte[] body = response.getEntity() == null ? new byte[0] : EntityUtils.toByteArray(response.getEntity());
            return new Answer(
                    response.getCode(),
                    retryAfter == null ? "" : retryAfter.getValue().strip(),
                    new String(body, StandardCharsets.UTF_8));
        }

        JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (JacksonException _) {
                return MissingNode.getInstance();
            }
        }

        /** The status and the server's own words, which a gateway may have wrapped in HTML. */
        String reason() {
            String words = json().path("message")
                    .asString(body.replaceAll("<[^<>]*>", " "))
                    .replaceAll("\\s+", " ")
                    .strip();
            return "HTTP " + status + (words.isEmpty() ? "" : ": ")
                    + (words.length() > LONGEST_REASON ? words.substring(0, LONGEST_REASON) + "..." : words);
        }
    }

    private final String server;
    private final Map<String, String> headers;
    private final MlflowRetries retries;
    private final Http http;
    private boolean answered;

    MlflowConnection(String url, Map<String, String> environment) {
        server = server(url);
        headers = headers(environment);
        retries = MlflowRetries.of(environment);
        http = new Http(environment, SILENCE_LIMIT, Http.Redirects.RETURNED);
    }

    String server() {
        return server;
    }

    /**
     * A GET, or with a body a POST. Empty where a GET names something that does not exist.
     *
     * @param earlierResult asked before each retry, because a request can take effect and still seem to have failed
     */
    Optional<JsonNode> send(
            String endpoint, @Nullable Map<String, ?> body, Supplier<Optional<JsonNode>> earlierResult) {
        for (int retry = 1; ; retry++) {
            IOException problem;
            String retryAfter = "";
            try {
                Answer answer = http.send(request(endpoint, body), Answer::of);
                answered = true;
                if (!MlflowRetries.isTransient(answer.status(), answer.retryAfter())) {
                    return content(answer, body == null);
                }
                problem = new IOException(answer.reason());
                retryAfter = answer.retryAfter();
            } catch (IOException e) {
                problem = e;
            }
            if (retry > retries.most() || (!answered && retry > RETRIES_BEFORE_ANY_ANSWER)) {
                throw failure(problem);
            }
            waitAfter(problem, retries.pause(retry, retryAfter, Instant.now()));
            Optional<JsonNode> earlier = earlierResult.get();
            if (earlier.isPresent()) {
                return earlier;
            }
        }
    }

    BadInput notMlflow(String answer) {
        return new BadInput(
                server + http.route() + " answered " + answer + ". Give the address of an MLflow tracking server.");
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(
                "Cannot export to " + server + http.route()
                        + ". Check that MLflow is running there; the same command then sends only" + " what is missing",
                cause);
    }

    private HttpUriRequestBase request(String endpoint, @Nullable Map<String, ?> body) {
        HttpUriRequestBase request = new HttpUriRequestBase(
                body == null ? "GET" : "POST", URI.create(server + "/api/2.0/mlflow/" + endpoint));
        headers.forEach(request::setHeader);
        if (body != null) {
            request.setEntity(
                    new ByteArrayEntity(Json.MAPPER.writeValueAsBytes(body), ContentType.create("application/json")));
        }
        return request;
    }

    private Optional<JsonNode> content(Answer answer, boolean mayBeAbsent) {
        JsonNode json = answer.json();
        if (answer.status() == 200 && json.isObject()) {
            return Optional.of(json);
        }
        if (mayBeAbsent && json.path("error_code").asString("").equals("RESOURCE_DOES_NOT_EXIST")) {
            return Optional.empty();
        }
        if (answer.status() == 401 || answer.status() == 403) {
            String remedy = answer.body().contains("Invalid Host header")
                    ? "Add this address's host and port to the server's --allowed-hosts."
                    : "Check MLFLOW_TRACKING_TOKEN, or MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD.";
            throw new BadInput(server + http.route() + " refused access (" + answer.reason() + "). " + remedy);
        }
        if (json.has("error_code") || answer.status() >= 500) {
            throw failure(new IOException(answer.reason()));
        }
        throw notMlflow("HTTP " + answer.status() + " without MLflow's JSON");
    }

    private void waitAfter(IOException problem, Duration pause) {
        if (pause.isPositive()) {
            Terminal.message(
                    "Trying " + server + " again in " + pause.toSeconds() + " s (" + problem.getMessage() + ").");
        }
        try {
            Thread.sleep(pause);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw failure(new InterruptedIOException());
        }
    }

    /** Without the fragment that an address copied from MLflow's pages has. */
    private static String server(String url) {
        String remedy = "--mlflow takes a server's address, such as http://localhost:5000";
        try {
            URI uri = new URI(url.strip().replaceFirst("/*(#.*)?$", ""));
            // URI itself finds no host in a name with an underscore, such as a container's.
            URIAuthority authority = URIAuthority.create(uri.getRawAuthority());
            if (authority != null && authority.getUserInfo() != null) {
                throw new BadInput(
                        remedy + ". Put credentials in MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD.");
            }
            boolean web = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            if (!web || authority == null || authority.getHostName().isEmpty() || uri.getQuery() != null) {
                throw new BadInput(remedy + ".");
            }
            return uri.toString();
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new BadInput(remedy + ".", e);
        }
    }

    private static Map<String, String> headers(Map<String, String> environment) {
        Map<String, String> headers = new HashMap<>();
        String user = environment.getOrDefault("MLFLOW_TRACKING_USERNAME", "");
        String password = environment.getOrDefault("MLFLOW_TRACKING_PASSWORD", "");
        if (!user.isEmpty() && !password.isEmpty()) {
            byte[] both = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(both));
        } else {
            word(environment, "MLFLOW_TRACKING_TOKEN")
                    .ifPresent(token -> headers.put("Authorization", "Bearer " + token));
        }
        word(environment, "MLFLOW_WORKSPACE").ifPresent(workspace -> headers.put("X-MLFLOW-WORKSPACE", workspace));
        return headers;
    }

    private static Optional<String> word(Map<String, String> environment, String variable) {
        String word = environment.getOrDefault(variable, "").strip();
        if (!word.matches("\\p{Graph}*")) {
            throw new BadInput(variable + " holds a space or a character outside ASCII. Set it again.");
        }
        return word.isEmpty() ? Optional.empty() : Optional.of(word);
    }
}
