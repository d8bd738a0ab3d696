package dev.lockstep.app.store;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one command stored: its runs, and any results attached to it.
 *
 * @param headline the result in one line; empty until there is one
 * @param started when it was last started or resumed
 */
public record Experiment(
        String id,
        Kind kind,
        String name,
        Status status,
        String headline,
        @Nullable String bestRunId,
        Instant started,
        @Nullable Instant ended) {

    public enum Kind {
        RUN,
        CHECK,
        SWEEP,
        BASELINE,
        GATE,
        BENCH;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Status {
        RUNNING,
        FINISHED,
        /** Of a check or a gate. */
        PASSED,
        FAILED,
        INCONCLUSIVE,
        INTERRUPTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
