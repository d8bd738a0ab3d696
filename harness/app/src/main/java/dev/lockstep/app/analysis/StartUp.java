package dev.lockstep.app.analysis;

import java.util.Map;

/**
 * What starting cold cost the implementations that an experiment warmed up before their runs.
 *
 * @param seconds by implementation: starting its process, loading its libraries, and training below its warm pace
 */
public record StartUp(Map<String, Double> seconds) {
    public static final String ATTACHMENT = "start-up";
    static final StartUp NONE = new StartUp(Map.of());
}
