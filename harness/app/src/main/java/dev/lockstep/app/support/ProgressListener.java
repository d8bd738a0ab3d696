package dev.lockstep.app.support;

import java.time.Duration;

/** Receives the progress of a command, from any thread. */
public interface ProgressListener {
    /** Something to keep in view, such as a failure. */
    default void message(String text) {}

    /** The latest state, which replaces the one before. */
    default void status(String text) {}

    /** The time between the statuses of a command that could give one at any moment. */
    default Duration statusInterval() {
        return Duration.ofSeconds(2);
    }
}
