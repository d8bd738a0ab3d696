package dev.lockstep.app.sweep;

import dev.lockstep.app.spec.SweepSpec;
import dev.lockstep.training.Metric;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/**
 * What a sweep attaches to its experiment. The experiment keeps the runs of every search under its name; this says which
 * of them belong to the latest.
 *
 * @param rungs the epochs at which halving compares; one without it
 * @param planned how many configurations the search is to try
 * @param failedChecks the implementations that the search went without */
public record StoredSweep(
        int format,
        SweepSpec.Method method,
        Metric metric,
        List<Parameter> parameters,
        List<Integer> rungs,
        int planned,
        List<Entry> configurations,
        List<FailedCheck> failedChecks) {
    static final String ATTACHMENT = "sweep";
    static final int FORMAT = 1;

    public StoredSweep {
        // Sweeps that 0.1.0 stored have no such list.
        failedChecks = Objects.requireNonNullElse(failedChecks, List.of());
    }

    /** An implementation, and the settings at which it disagreed with the reference. */
    public record FailedCheck(String implementation, String settings, String summary) {}

    /**
     * One configuration; they are numbered from 1 in this order.
     *
     * @param values one for each parameter
     * @param trials the keys of its runs
     */
    public record Entry(List<JsonNode> values, List<String> trials, boolean pruned) {}
}
