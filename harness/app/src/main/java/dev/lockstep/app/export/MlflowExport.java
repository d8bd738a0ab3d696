package dev.lockstep.app.export;

import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.terminal.StatusLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sends MLflow whatever it lacks of some runs, so a repeat, or one after a failure, leaves nothing twice. */
public final class MlflowExport {
    /** Given as a run is created, so that the run can be found even if the answer is lost. */
    private static final String ID_TAG = "lockstep.id";
    /** MLflow takes 1,000 items a batch, and at most 100 each of parameters and tags. */
    private static final int METRICS_A_BATCH = 800;

    /** Counts of Lockstep's runs. */
    public record Result(int created, int updated, int unchanged) {}

    private record Pair(String key, String value) {}

    /** An MLflow experiment, and its runs by their Lockstep ids. */
    private record Destination(String experimentId, Map<String, JsonNode> runs) {}

    private record Sent(String mlflowId, boolean changed) {}

    private final MlflowClient client;
    private final @Nullable String experimentName;
    private final Map<String, Destination> destinations = new HashMap<>();
    private final Map<String, String> parentIds = new HashMap<>();
    private final Set<String> experimentsWithRetriedCreation = new HashSet<>();
    private int created;
    private int updated;
    private int unchanged;

    private MlflowExport(MlflowClient client, @Nullable String experimentName) {
        this.client = client;
        this.experimentName = experimentName;
    }

    /** Without an {@code experimentName}, each run goes to the MLflow experiment that is named as its own. */
    public static Result send(Store store, List<Listed> runs, MlflowClient client, @Nullable String experimentName) {
        MlflowExport export = new MlflowExport(client, experimentName);
        Iterator<Listed> next = runs.iterator();
        store.forEachWithEpochs(Listed.runs(runs), (run, epochs) -> {
            if (StatusLine.isLive()) {
                int done = export.created + export.updated + export.unchanged;
                StatusLine.show("Sending run " + (done + 1) + " of " + runs.size());
            }
            Listed listed = next.next();
            Destination destination = export.destination(listed.experiment());
            export.sendRun(destination, MlflowRun.of(listed, epochs, export.parent(destination, listed.experiment())));
        });
        export.experimentsWithRetriedCreation.forEach(export::runsWithoutTwins);
        return new Result(export.created, export.updated, export.unchanged);
    }

    private Destination destination(Experiment experiment) {
        String name = MlflowRun.shortened(experimentName == null ? experiment.name() : experimentName);
        return destinations.computeIfAbsent(name, unseen -> {
            String id = client.experiment(name);
            return new Destination(id, runsWithoutTwins(id));
        });
    }

    /**
     * An experiment's runs by their Lockstep ids. A request to create a run can take effect after its retry has, which
     * leaves an empty twin. That is deleted here.
     */
    private Map<String, JsonNode> runsWithoutTwins(String experimentId) {
        List<JsonNode> all = client.runs(experimentId);
        Set<String> parents = new HashSet<>();
        all.forEach(run -> parents.add(texts(run, "tags").getOrDefault("mlflow.parentRunId", "")));
        Predicate<JsonNode> empty = run -> run.at("/data/params").isEmpty()
                && run.at("/data/metrics").isEmpty()
                && run.at("/info/status").asString("").equals("RUNNING")
                && !parents.contains(client.text(run, "/info/run_id"));
        all.sort(Comparator.comparing(empty::test));
        Map<String, JsonNode> runs = new HashMap<>();
        for (JsonNode run : all) {
            String id = texts(run, "tags").get(ID_TAG);
            if (id != null && runs.putIfAbsent(id, run) != null && empty.test(run)) {
                client.post("runs/delete", Map.of("run_id", client.text(run, "/info/run_id")));
            }
        }
        return runs;
    }

    private @Nullable String parent(Destination destination, Experiment experiment) {
        if (experiment.kind() != Experiment.Kind.SWEEP) {
            return null;
        }
        return parentIds.computeIfAbsent(
                experiment.id(),
                id -> bringUpToDate(destination, MlflowRun.parentOf(experiment)).mlflowId());
    }

    private void sendRun(Destination destination, MlflowRun run) {
        boolean changed = bringUpToDate(destination, run).changed();
        if (!destination.runs().containsKey(run.id())) {
            created++;
        } else if (changed) {
            updated++;
        } else {
            unchanged++;
        }
    }

    private Sent bringUpToDate(Destination destination, MlflowRun run) {
        JsonNode held = destination.runs().get(run.id());
        if (held == null) {
            held = create(destination, run);
        }
        String id = client.text(held, "/info/run_id");
        boolean changed = logMissing(id, run, held);
        Instant ended = run.ended();
        if (!run.status().equals(held.at("/info/status").asString(""))
                || (ended != null
                        && ended.toEpochMilli() != held.at("/info/end_time").asLong(0))) {
            Map<String, Object> update = new LinkedHashMap<>(Map.of("run_id", id, "status", run.status()));
            if (ended != null) {
                update.put("end_time", ended.toEpochMilli());
            }
            client.post("runs/update", update);
            changed = true;
        }
        return new Sent(id, changed);
    }

    private JsonNode create(Destination destination, MlflowRun run) {
        List<Pair> tags = new ArrayList<>(List.of(new Pair(ID_TAG, run.id())));
        tags.addAll(differing(run.tags(), Map.of()));
        return client.post(
                        "runs/create",
                        Map.of(
                                "experiment_id", destination.experimentId(),
                                "run_name", run.name(),
                                "start_time", run.started().toEpochMilli(),
                                "tags", tags),
                        () -> {
                            experimentsWithRetriedCreation.add(destination.experimentId());
                            return client
                                    .runs(destination.experimentId(), "tags.`" + ID_TAG + "` = '" + run.id() + "'")
                                    .stream()
                                    .findFirst()
                                    .map(found -> Json.MAPPER.createObjectNode().set("run", found));
                        })
                .path("run");
    }

    private boolean logMissing(String id, MlflowRun run, JsonNode held) {
        List<Pair> params = differing(run.params(), texts(held, "params"));
        List<Pair> tags = differing(run.tags(), texts(held, "tags"));
        List<MlflowRun.Point> metrics = missing(run.metrics(), held);
        if (params.isEmpty() && tags.isEmpty() && metrics.isEmpty()) {
            return false;
        }
        for (int from = 0; from == 0 || from < metrics.size(); from += METRICS_A_BATCH) {
            List<MlflowRun.Point> batch = metrics.subList(from, Math.min(metrics.size(), from + METRICS_A_BATCH));
            client.post(
                    "runs/log-batch",
                    Map.of(
                            "run_id",
                            id,
                            "params",
                            from == 0 ? params : List.of(),
                            "tags",
                            from == 0 ? tags : List.of(),
                            "metrics",
                            batch),
                    // MLflow stores a batch's parameters first, then its metrics, then its tags.
                    () -> client.run(id)
                            .filter(now -> !batch.isEmpty()
                                    && missing(batch, now).isEmpty()
                                    && differing(run.tags(), texts(now, "tags")).isEmpty()));
        }
        return true;
    }

    private static List<MlflowRun.Point> missing(List<MlflowRun.Point> points, JsonNode held) {
        Map<String, Integer> lastSteps = new HashMap<>();
        held.at("/data/metrics")
                .forEach(metric -> lastSteps.put(
                        metric.path("key").asString(""), metric.path("step").asInt(0)));
        return points.stream()
                .filter(point -> point.step() > lastSteps.getOrDefault(point.key(), -1))
                .toList();
    }

    private static List<Pair> differing(Map<String, String> wanted, Map<String, String> held) {
        return wanted.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(held.get(entry.getKey())))
                .map(entry -> new Pair(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Map<String, String> texts(JsonNode run, String kind) {
        Map<String, String> texts = new HashMap<>();
        run.path("data")
                .path(kind)
                .forEach(pair -> texts.put(
                        pair.path("key").asString(""), pair.path("value").asString("")));
        return texts;
    }
}
