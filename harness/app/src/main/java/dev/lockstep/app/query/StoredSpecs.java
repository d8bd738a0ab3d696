package dev.lockstep.app.query;

import dev.lockstep.api.Loss;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Task;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Reads single keys of a stored spec, which is much quicker than binding all of it. */
public final class StoredSpecs {
    private StoredSpecs() {}

    public static Task task(JsonNode spec) {
        return Task.of(choice(spec.path("loss"), Loss.CROSS_ENTROPY));
    }

    /** The metric by which the spec's runs are ranked. */
    static Metric rankingMetric(JsonNode spec) {
        return task(spec).rankingMetric(choice(spec.path("metric"), Metric.LOSS));
    }

    private static <E extends Enum<E>> E choice(JsonNode value, E unlessSet) {
        return Enum.valueOf(
                unlessSet.getDeclaringClass(), value.asString(unlessSet.name()).toUpperCase(Locale.ROOT));
    }
}
