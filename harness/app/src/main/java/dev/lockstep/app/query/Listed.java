package dev.lockstep.app.query;

import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A run with its experiment and its settings, as lists and exports show it. */
public final class Listed {
    /** These describe the whole experiment; a run has its own implementation and seed. */
    private static final Set<String> NOT_SETTINGS =
            Set.of("name", "seed", "implementations", "plugins", "sweep", "gate");

    private final Run run;
    private final Experiment experiment;
    private @Nullable Map<String, JsonNode> settings;

    private Listed(Run run, Experiment experiment) {
        this.run = run;
        this.experiment = experiment;
    }

    /** Leaves out any run whose experiment has been deleted since it was read. */
    public static List<Listed> of(Store store, List<Run> runs) {
        Map<String, Experiment> experiments = new HashMap<>();
        store.experiments().forEach(experiment -> experiments.put(experiment.id(), experiment));
        List<Listed> listed = new ArrayList<>();
        for (Run run : runs) {
            Experiment experiment = experiments.get(run.experimentId());
            if (experiment != null) {
                listed.add(new Listed(run, experiment));
            }
        }
        return listed;
    }

    public static List<Run> runs(List<Listed> listed) {
        return listed.stream().map(Listed::run).toList();
    }

    /** Every key that any of them has, in the order of a spec. */
    public static List<String> settingNames(List<Listed> listed) {
        return listed.stream()
                .flatMap(one -> one.settings().keySet().stream())
                .distinct()
                .toList();
    }

    /** A setting on one line; a list is JSON. */
    public static String text(JsonNode setting) {
        return setting.isString() ? setting.asString() : setting.toString();
    }

    public Run run() {
        return run;
    }

    public Experiment experiment() {
        return experiment;
    }

    /** The spec's keys that shaped this run, nested ones with dots: {@code lr}, {@code data.label}. */
    public Map<String, JsonNode> settings() {
        if (settings == null) {
            Map<String, JsonNode> flat = new LinkedHashMap<>();
            for (Map.Entry<String, JsonNode> key : run.spec().properties()) {
                if (!NOT_SETTINGS.contains(key.getKey())) {
                    flatten(key.getKey(), key.getValue(), flat);
                }
            }
            settings = flat;
        }
        return settings;
    }

    private static void flatten(String name, JsonNode value, Map<String, JsonNode> flat) {
        if (value.isObject()) {
            value.properties().forEach(key -> flatten(name + "." + key.getKey(), key.getValue(), flat));
        } else if (!value.isNull()) {
            flat.put(name, value);
        }
    }
}
