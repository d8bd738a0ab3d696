package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.spec.GateSpec;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What has changed since a baseline was recorded. */
final class Changes {
    private static final String ABSENT = "(none)";
    /** The data's hash stands for its keys, and a gate trains the baseline's seeds to the baseline's target. */
    private static final Set<String> NOT_RECIPE =
            Set.of("name", "data", "seed", "target_accuracy", "implementations", "plugins", "sweep", "gate");

    private Changes() {}

    static List<Difference> inSpec(JsonNode before, JsonNode now) {
        return between(flat(before), flat(now));
    }

    static boolean leaveTheRecipe(List<Difference> inSpec) {
        return inSpec.stream()
                .allMatch(change -> NOT_RECIPE.contains(change.key().split("\\.", -1)[0]));
    }

    static List<Difference> between(Map<String, String> before, Map<String, String> now) {
        Set<String> keys = new LinkedHashSet<>(before.keySet());
        keys.addAll(now.keySet());
        return keys.stream()
                .map(key -> new Difference(key, before.getOrDefault(key, ABSENT), now.getOrDefault(key, ABSENT)))
                .filter(difference -> !difference.baseline().equals(difference.current()))
                .toList();
    }

    /** Names the implementations only beside a change that they do not all share. */
    static List<Difference> merged(Map<String, List<Difference>> byImplementation) {
        Map<Difference, List<String>> sharers = new LinkedHashMap<>();
        byImplementation.forEach((name, differences) -> differences.forEach(difference ->
                sharers.computeIfAbsent(difference, _ -> new ArrayList<>()).add(name)));
        List<Difference> merged = new ArrayList<>();
        sharers.forEach((one, names) -> merged.add(
                names.size() == byImplementation.size()
                        ? one
                        : new Difference(one.key() + " of " + Figures.list(names), one.baseline(), one.current())));
        return merged;
    }

    static List<String> loosened(Baseline baseline, GateSpec now) {
        List<String> warnings = new ArrayList<>();
        warnings.addAll(loosened("accuracy_drop", Thresholds::accuracyDrop, baseline, now));
        warnings.addAll(loosened("convergence_delay", Thresholds::convergenceDelay, baseline, now));
        warnings.addAll(loosened("slowdown", Thresholds::slowdown, baseline, now));
        return warnings;
    }

    private static List<String> loosened(
            String key, ToDoubleFunction<Thresholds> threshold, Baseline baseline, GateSpec spec) {
        ToDoubleFunction<Entry> before = entry -> threshold.applyAsDouble(entry.thresholds());
        ToDoubleFunction<Entry> now = entry -> threshold.applyAsDouble(spec.thresholdsFor(entry.name()));
        Function<Entry, String> move =
                entry -> "from " + before.applyAsDouble(entry) + " to " + now.applyAsDouble(entry);
        return baseline.implementations().stream()
                .filter(entry -> now.applyAsDouble(entry) > before.applyAsDouble(entry))
                .collect(Collectors.groupingBy(
                        move, LinkedHashMap::new, Collectors.mapping(Entry::name, Collectors.toList())))
                .entrySet()
                .stream()
                .map(group -> "A THRESHOLD WAS LOOSENED for " + Figures.list(group.getValue()) + ": " + key + " "
                        + group.getKey() + ".")
                .toList();
    }

    private static Map<String, String> flat(JsonNode mapping) {
        Map<String, String> values = new LinkedHashMap<>();
        mapping.forEachEntry((key, value) -> {
            if (value.isObject()) {
                flat(value).forEach((inner, text) -> values.put(key + "." + inner, text));
            } else {
                values.put(key, value.isString() ? value.asString() : value.toString());
            }
        });
        return values;
    }
}
