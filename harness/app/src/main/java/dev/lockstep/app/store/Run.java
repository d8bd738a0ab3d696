package dev.lockstep.app.store;

import dev.lockstep.app.support.Json;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stored run as it stood when it was read. {@link Store} loads its epochs and its model.
 *
 * @param number its place in the order in which the store's runs started
 * @param specJson the resolved spec
 * @param dataInfoId equal for runs whose data has the same description
 * @param sharedMachine other training ran beside it, so its times are not comparable
 * @param keptEpoch the epoch whose weights are stored; 0 where there are none
 * @param progress absent until the first epoch
 */
public record Run(
        long number,
        String id,
        String experimentId,
        String implementation,
        long seed,
        String specJson,
        String dataHash,
        String dataInfoId,
        Provenance provenance,
        @Nullable Trial trial,
        boolean sharedMachine,
        Status status,
        Instant started,
        @Nullable Instant ended,
        @Nullable String failure,
        Outcome.@Nullable Ending ending,
        int keptEpoch,
        long peakMemoryBytes,
        BriefCheck check,
        @Nullable Platform platform,
        @Nullable RunProgress progress) {

    public enum Status {
        RUNNING,
        FINISHED,
        DIVERGED,
        PRUNED,
        FAILED,
        INTERRUPTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Parses on every call. */
    public JsonNode spec() {
        return Json.MAPPER.readTree(specJson);
    }

    /** Parses on every call. */
    public <T> T spec(Class<T> type) {
        return Json.MAPPER.readValue(specJson, type);
    }

    public int epochCount() {
        return progress == null ? 0 : progress.epochs();
    }
}
