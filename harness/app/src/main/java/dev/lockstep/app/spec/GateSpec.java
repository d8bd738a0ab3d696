package dev.lockstep.app.spec;

import java.util.Map;

/**
 * The spec's {@code gate} key.
 *
 * @param implementations those with thresholds of their own, each filled in from {@code general}
 */
public record GateSpec(Thresholds general, Map<String, Thresholds> implementations) {
    public static final GateSpec DEFAULT = new GateSpec(new Thresholds(0.015, 0.25, 0.10), Map.of());

    /** The smallest changes that matter, as shares. */
    public record Thresholds(double accuracyDrop, double convergenceDelay, double slowdown) {}

    public Thresholds thresholdsFor(String implementation) {
        return implementations.getOrDefault(implementation, general);
    }
}
