package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.query.StoredSpecs;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Everything but the seed that sets a run's numbers. Runs that share one are averaged.
 *
 * @param data equal where accuracies can be compared: the same rows and labels, however they were scaled
 * @param settings the spec's training keys, then the threads and the data's hash, as text
 * @param repeat counted from 1; a seed that was run again starts another, so that no seed is counted twice
 */
public record RunConfiguration(
        String implementation, String build, String data, Task task, Map<String, String> settings, int repeat) {
    private static final Set<String> NOT_TRAINING =
            Set.of("name", "seed", "implementations", "plugins", "sweep", "gate", "target_accuracy");
    private static final String DATA = "data";
    private static final String DATA_HASH = "data_hash";
    private static final int SHORT_HASH = 8;

    /** In the order of each configuration's first run. */
    static Map<RunConfiguration, List<Run>> sort(List<Run> runs) {
        // A run that has not started training does not know its threads yet.
        Map<String, Integer> threadsOfExperiment = new HashMap<>();
        for (Run run : runs) {
            if (run.platform() != null) {
                threadsOfExperiment.putIfAbsent(
                        run.experimentId(), run.platform().threads());
            }
        }
        Map<String, JsonNode> parsed = new HashMap<>();
        Map<List<Object>, Integer> timesSeen = new HashMap<>();
        Map<RunConfiguration, List<Run>> sorted = new LinkedHashMap<>();
        for (Run run : runs) {
            JsonNode spec = parsed.computeIfAbsent(run.specJson(), _ -> run.spec());
            Map<String, String> settings = trainingKeys(spec);
            Platform platform = run.platform();
            Integer threads =
                    platform == null ? threadsOfExperiment.get(run.experimentId()) : (Integer) platform.threads();
            settings.put("threads", Objects.toString(threads, Figures.NONE));
            settings.put(DATA_HASH, shortHash(run.dataHash()));
            String build = shortHash(run.provenance().buildHash());
            int repeat = timesSeen.merge(List.of(run.implementation(), build, settings, run.seed()), 1, Integer::sum);
            sorted.computeIfAbsent(
                            new RunConfiguration(
                                    run.implementation(),
                                    build,
                                    source(spec.path(DATA)),
                                    StoredSpecs.task(spec),
                                    settings,
                                    repeat),
                            _ -> new ArrayList<>())
                    .add(run);
        }
        return sorted;
    }

    /** The keys whose values are not the same throughout. The data's hash is one only where no other key explains it. */
    static List<String> differingKeys(Collection<RunConfiguration> all) {
        Set<String> keys = new LinkedHashSet<>();
        all.forEach(one -> keys.addAll(one.settings.keySet()));
        keys.removeIf(
                key -> all.stream().map(one -> one.setting(key)).distinct().count() == 1);
        if (keys.contains(DATA) || keys.contains("validation")) {
            keys.remove(DATA_HASH);
        }
        return List.copyOf(keys);
    }

    public static String shortHash(String hash) {
        return hash.substring(0, Math.min(hash.length(), SHORT_HASH));
    }

    public String setting(String key) {
        return settings.getOrDefault(key, Figures.NONE);
    }

    /** Equal for configurations that should compute the same numbers. */
    List<Object> training() {
        Map<String, String> training = new HashMap<>(settings);
        training.remove("threads");
        return List.of(training, repeat);
    }

    private static Map<String, String> trainingKeys(JsonNode spec) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : spec.properties()) {
            if (!NOT_TRAINING.contains(entry.getKey())) {
                settings.put(entry.getKey(), text(entry.getValue()));
            }
        }
        return settings;
    }

    private static String source(JsonNode data) {
        return data.has("train")
                ? List.of(data.path("train"), data.path("test"), data.path("label"))
                        .toString()
                : data.toString();
    }

    private static String text(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .map(entry -> entry.getKey() + ": " + text(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value.isFloatingPointNumber()) {
            return Figures.exact(value.doubleValue());
        }
        return value.isString() ? value.asString() : value.toString();
    }
}
