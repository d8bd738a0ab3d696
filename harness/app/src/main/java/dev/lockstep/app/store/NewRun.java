package dev.lockstep.app.store;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What is known of a run before it trains. {@link Run} explains the parts. */
public record NewRun(
        String implementation,
        long seed,
        JsonNode spec,
        RunData data,
        Provenance provenance,
        @Nullable Trial trial,
        boolean sharedMachine) {}
