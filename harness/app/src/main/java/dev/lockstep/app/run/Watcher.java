package dev.lockstep.app.run;

/** Hears how a command is going, from any thread. */
public interface Watcher {
    Watcher SILENT = new Watcher() {};

    /** Something to keep in view, such as a failure. */
    default void message(String text) {}

    /** The latest state, which replaces the one before. */
    default void status(String text) {}
}
