package dev.lockstep.app.export;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** MLflow's REST API. */
public final class MlflowClient {
    private static final int RUNS_A_PAGE = 1000;

    private final MlflowConnection connection;

    /** Takes its settings from the variables of {@code environment} that MLflow's own client reads. */
    public MlflowClient(String url, Map<String, String> environment) {
        connection = new MlflowConnection(url, environment);
    }

    public String server() {
        return connection.server();
    }

    /** The id of the experiment of that name, which is made if there is none. */
    String experiment(String name) {
        Supplier<Optional<JsonNode>> existing =
                () -> get("experiments/get-by-name?experiment_name=", name).map(found -> found.path("experiment"));
        JsonNode experiment =
                existing.get().orElseGet(() -> post("experiments/create", Map.of("name", name), existing));
        if (experiment.path("lifecycle_stage").asString("").equals("deleted")) {
            throw new BadInput("MLflow's experiment " + Names.quote(name)
                    + " is deleted and still holds that name. Restore it, or choose another with --mlflow-experiment.");
        }
        return text(experiment, "/experiment_id");
    }

    /** Those that are not deleted, each with its parameters, tags and the latest step of each metric. */
    List<JsonNode> runs(String experimentId) {
        return runs(experimentId, "");
    }

    List<JsonNode> runs(String experimentId, String filter) {
        List<JsonNode> runs = new ArrayList<>();
        String token = "";
        do {
            JsonNode page = post(
                    "runs/search",
                    Map.of(
                            "experiment_ids",
                            List.of(experimentId),
                            "filter",
                            filter,
                            "max_results",
                            RUNS_A_PAGE,
                            "page_token",
                            token));
            page.path("runs").forEach(runs::add);
            token = page.path("next_page_token").asString("");
        } while (!token.isEmpty());
        return runs;
    }

    Optional<JsonNode> run(String runId) {
        return get("runs/get?run_id=", runId).map(found -> found.path("run"));
    }

    /** For a request that does no harm if it arrives twice. */
    JsonNode post(String endpoint, Map<String, ?> body) {
        return post(endpoint, body, Optional::empty);
    }

    /** After a failure, the request is repeated only if {@code earlierResult} finds nothing. */
    JsonNode post(String endpoint, Map<String, ?> body, Supplier<Optional<JsonNode>> earlierResult) {
        return connection.send(endpoint, body, earlierResult).orElseThrow();
    }

    String text(JsonNode answer, String pointer) {
        String text = answer.at(pointer).asString("");
        if (text.isEmpty()) {
            throw connection.notMlflow("JSON without " + pointer);
        }
        return text;
    }

    private Optional<JsonNode> get(String query, String value) {
        return connection.send(query + URLEncoder.encode(value, StandardCharsets.UTF_8), null, Optional::empty);
    }
}
