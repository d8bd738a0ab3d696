package dev.lockstep.app.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Names configurations so that no two read alike, and as briefly as that allows. */
final class GroupLabels {
    private static final int MOST_KEYS = 3;
    private static final int LONGEST_VALUE = 24;

    private GroupLabels() {}

    /**
     * By the settings that differ; where those are many, by the specs' names or by the fewest settings that will do.
     *
     * @param specNames the name in each configuration's spec
     */
    static Function<RunConfiguration, String> of(Map<RunConfiguration, String> specNames, List<String> differingKeys) {
        Collection<RunConfiguration> all = specNames.keySet();
        Set<String> rebuilt = withSeveralBuilds(all);
        if (differingKeys.size() <= MOST_KEYS) {
            return bySettings(all, differingKeys, rebuilt);
        }
        Function<RunConfiguration, String> byName = one -> specNames.get(one) + " on " + one.implementation();
        if (distinct(all, byName) == all.size()) {
            return byName;
        }
        List<String> needed = new ArrayList<>();
        int told = distinct(all, bySettings(all, needed, rebuilt));
        for (String key : differingKeys) {
            needed.add(key);
            int now = distinct(all, bySettings(all, needed, rebuilt));
            if (now == told) {
                needed.remove(key);
            }
            told = now;
        }
        return bySettings(all, needed, rebuilt);
    }

    private static Function<RunConfiguration, String> bySettings(
            Collection<RunConfiguration> all, List<String> keys, Set<String> rebuilt) {
        // A value too long to show, such as a file's path, is numbered in the order of appearance.
        Map<String, List<String>> longValues = new HashMap<>();
        for (String key : keys) {
            longValues.put(
                    key,
                    all.stream()
                            .map(one -> one.setting(key))
                            .filter(value -> value.length() > LONGEST_VALUE)
                            .distinct()
                            .toList());
        }
        return one -> {
            StringBuilder label = new StringBuilder(one.implementation());
            for (String key : keys) {
                int place = longValues.getOrDefault(key, List.of()).indexOf(one.setting(key));
                label.append(' ').append(key).append(place < 0 ? "=" + one.setting(key) : " #" + (place + 1));
            }
            return label
                    + (rebuilt.contains(one.implementation()) ? " build " + one.build() : "")
                    + (one.repeat() > 1 ? " (repeat " + one.repeat() + ")" : "");
        };
    }

    private static int distinct(Collection<RunConfiguration> all, Function<RunConfiguration, String> label) {
        return (int) all.stream().map(label).distinct().count();
    }

    private static Set<String> withSeveralBuilds(Collection<RunConfiguration> all) {
        Map<String, Set<String>> builds = all.stream()
                .collect(Collectors.groupingBy(
                        RunConfiguration::implementation,
                        Collectors.mapping(RunConfiguration::build, Collectors.toSet())));
        builds.values().removeIf(distinct -> distinct.size() == 1);
        return builds.keySet();
    }
}
