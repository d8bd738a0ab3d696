package dev.lockstep.app.export;

import static dev.lockstep.app.store.Samples.epoch;
import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.outcome;
import static dev.lockstep.app.store.Samples.score;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.lockstep.app.export.MlflowExport.Result;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.LoopbackServer;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("full")
class MlflowExportTest {
    private static final NewRun RUN = newRun("scratch", "{\"lr\":0.1,\"hidden\":[8,4],\"data\":{\"label\":\"größe\"}}");
    private static MlflowServer server;
    private static MlflowClient client;
    private Store store;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = new MlflowServer(folder);
        client = new MlflowClient(server.url() + "/#/experiments/0", Map.of());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        store = Store.open(folder);
    }

    @AfterEach
    void close() {
        store.close();
    }

    private Result export() {
        return MlflowExport.send(store, Listed.of(store, store.runs()), client, null);
    }

    private static Map<String, String> pairs(JsonNode run, String kind) {
        return run.path("data")
                .path(kind)
                .valueStream()
                .collect(Collectors.toMap(
                        pair -> pair.get("key").asString(),
                        pair -> pair.get("value").asString()));
    }

    /** Fails if any run is there twice. */
    private static Map<String, JsonNode> held(String experiment) {
        return client.runs(client.experiment(experiment)).stream()
                .collect(Collectors.toMap(run -> pairs(run, "tags").get("lockstep.id"), run -> run));
    }

    private static List<Double> curve(JsonNode run, String metric) throws IOException {
        return server.get("metrics/get-history?max_results=9999&metric_key=" + metric + "&run_id="
                        + run.at("/info/run_id").asString())
                .path("metrics")
                .valueStream()
                .sorted(Comparator.comparingInt(point -> point.get("step").asInt()))
                .map(point -> Double.valueOf(point.get("value").asString()))
                .toList();
    }

    @Test
    void runsArriveWithTheirCurvesOnceHoweverOftenTheyAreSent() throws IOException {
        String name = "naïve & co/100% +1";
        ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, name);
        List<Double> losses =
                IntStream.rangeClosed(1, 300).mapToObj(epoch -> 1.0 / epoch).toList();
        String lengthy = train(
                        experiment,
                        RUN,
                        losses.stream().mapToDouble(loss -> loss).toArray())
                .id();
        String diverged = train(experiment, RUN, 0.5, Double.POSITIVE_INFINITY, Double.NaN)
                .id();
        RunLog failed = experiment.startRun(RUN);
        failed.fail("😀".repeat(9000));

        assertThat(export()).isEqualTo(new Result(3, 0, 0));
        assertThat(export()).isEqualTo(new Result(0, 0, 3));

        Map<String, JsonNode> held = held(name);
        assertThat(held).hasSize(3);
        assertThat(pairs(held.get(lengthy), "params"))
                .isEqualTo(Map.of(
                        "implementation",
                        "scratch",
                        "seed",
                        "1",
                        "lr",
                        "0.1",
                        "hidden",
                        "[8,4]",
                        "data.label",
                        "größe"));
        assertThat(curve(held.get(lengthy), "test_loss")).isEqualTo(losses);
        assertThat(held.get(lengthy).at("/info/status").asString()).isEqualTo("FINISHED");
        assertThat(curve(held.get(diverged), "test_loss")).containsExactly(0.5, Double.MAX_VALUE, Double.NaN);
        assertThat(pairs(held.get(diverged), "tags")).containsEntry("lockstep.status", "diverged");
        assertThat(held.get(failed.id()).at("/info/status").asString()).isEqualTo("FAILED");
    }

    @Test
    void aSweepNestsItsTrialsAndALaterExportCompletesThem() throws IOException {
        ExperimentLog sweep = store.startExperiment(Experiment.Kind.SWEEP, "search");
        RunLog trial = sweep.startRun(RUN);
        trial.epoch(new Epoch(1, score(0.9), score(0.25), score(0.5), 1, 0));
        assertThat(export()).isEqualTo(new Result(1, 0, 0));
        assertThat(held("search").get(trial.id()).at("/info/status").asString()).isEqualTo("RUNNING");

        trial.epoch(new Epoch(2, score(0.8), score(0.75), score(0.6), 1, 0));
        trial.finish(outcome(Outcome.Ending.ALL_EPOCHS, 1));
        RunLog pruned = sweep.startRun(RUN);
        pruned.epoch(epoch(1, 2));
        pruned.prune();
        sweep.finish(Experiment.Status.FINISHED, "lr 0.1 wins", trial.id());
        assertThat(export()).isEqualTo(new Result(1, 1, 0));

        Map<String, JsonNode> held = held("search");
        JsonNode parent = held.get(sweep.id());
        assertThat(held).hasSize(3);
        assertThat(parent.at("/info/status").asString()).isEqualTo("FINISHED");
        assertThat(pairs(parent, "tags")).containsEntry("lockstep.result", "lr 0.1 wins");
        assertThat(List.of(trial, pruned))
                .allSatisfy(child -> assertThat(pairs(held.get(child.id()), "tags"))
                        .containsEntry(
                                "mlflow.parentRunId", parent.at("/info/run_id").asString()));
        assertThat(held.get(pruned.id()).at("/info/status").asString()).isEqualTo("KILLED");
        assertThat(curve(held.get(trial.id()), "validation_loss")).containsExactly(0.25, 0.75);
        assertThat(curve(held.get(trial.id()), "kept_validation_loss")).containsExactly(0.25);
    }

    @Test
    void aRunThatWasCreatedButNeverFilledIsCompleted() throws IOException {
        String id = train(store.startExperiment(Experiment.Kind.RUN, "cut off"), RUN, 0.5)
                .id();
        client.post(
                "runs/create",
                Map.of(
                        "experiment_id", client.experiment("cut off"),
                        "tags", List.of(Map.of("key", "lockstep.id", "value", id))));
        assertThat(export()).isEqualTo(new Result(0, 1, 0));
        assertThat(curve(held("cut off").get(id), "test_loss")).containsExactly(0.5);
    }

    /** Passes a request on to the real server. */
    private static HttpResponse<String> relayed(HttpExchange request, byte[] body) {
        HttpRequest copy = HttpRequest.newBuilder(URI.create(server.url() + request.getRequestURI()))
                .header("Content-Type", "application/json")
                .method(request.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return http.sendAsync(copy, HttpResponse.BodyHandlers.ofString()).join();
        }
    }

    private static void relay(HttpExchange request, byte[] body) throws IOException {
        HttpResponse<String> answer = relayed(request, body);
        LoopbackServer.answer(request, answer.statusCode(), answer.body());
    }

    private Result exportThrough(LoopbackServer gateway) {
        MlflowClient indirect = new MlflowClient(gateway.url(), Map.of("MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", "0"));
        return MlflowExport.send(store, Listed.of(store, store.runs()), indirect, null);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void nothingArrivesTwiceThoughEveryRequestFailsAtFirst(boolean afterTakingEffect) throws IOException {
        String name = "gateway " + afterTakingEffect;
        String id = train(store.startExperiment(Experiment.Kind.SWEEP, name), RUN, 0.5, Double.NaN)
                .id();
        Set<String> seen = new HashSet<>();
        try (LoopbackServer gateway = new LoopbackServer(request -> {
            byte[] body = request.getRequestBody().readAllBytes();
            boolean fails = seen.add(request.getRequestURI() + Arrays.toString(body));
            if (!fails) {
                relay(request, body);
                return;
            }
            if (afterTakingEffect) {
                relayed(request, body);
            }
            LoopbackServer.answer(request, 504, "");
        })) {
            assertThat(exportThrough(gateway)).isEqualTo(new Result(1, 0, 0));
            assertThat(gateway.targets()).noneMatch(target -> target.endsWith("runs/delete"));
        }
        assertThat(held(name)).hasSize(2);
        assertThat(curve(held(name).get(id), "test_loss")).containsExactly(0.5, Double.NaN);
    }

    @Test
    void aCreationThatTakesEffectAfterItsRetryLeavesNoTwin() throws IOException {
        ExperimentLog sweep = store.startExperiment(Experiment.Kind.SWEEP, "late");
        String id = train(sweep, RUN, 0.5).id();
        Set<String> seen = new HashSet<>();
        try (LoopbackServer gateway = new LoopbackServer(request -> {
            byte[] body = request.getRequestBody().readAllBytes();
            if (request.getRequestURI().getPath().endsWith("runs/create")) {
                if (seen.add(Arrays.toString(body))) {
                    LoopbackServer.answer(request, 504, "");
                    return;
                }
                relayed(request, body);
            }
            relay(request, body);
        })) {
            assertThat(exportThrough(gateway)).isEqualTo(new Result(1, 0, 0));
        }
        Map<String, JsonNode> held = held("late");
        assertThat(curve(held.get(id), "test_loss")).containsExactly(0.5);
        assertThat(pairs(held.get(id), "tags"))
                .containsEntry(
                        "mlflow.parentRunId",
                        held.get(sweep.id()).at("/info/run_id").asString());
    }

    @Test
    void aHostNameThatTheServerDoesNotAllowIsRefusedInItsOwnWords() {
        // As its own proxy, the server is reached under a name that needs no look-up.
        MlflowClient renamed = new MlflowClient("http://mlflow_server:5000", Map.of("HTTP_PROXY", server.url()));
        assertThatThrownBy(() -> renamed.experiment("one"))
                .hasMessageContainingAll("HTTP 403: Invalid Host header", "--allowed-hosts");
    }

    @Test
    void aDeletedExperimentIsNamedWithItsRemedy() {
        train(store.startExperiment(Experiment.Kind.RUN, "binned"), RUN, 0.5);
        client.post("experiments/delete", Map.of("experiment_id", client.experiment("binned")));
        assertThatThrownBy(this::export).isInstanceOf(BadInput.class).hasMessageContaining("--mlflow-experiment");
        assertThat(MlflowExport.send(store, Listed.of(store, store.runs()), client, "elsewhere"))
                .isEqualTo(new Result(1, 0, 0));
    }
}
