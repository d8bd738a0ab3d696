package dev.lockstep.app.spec;

/** What a spec is loaded for. A sweep has other defaults for {@code validation} and {@code implementations}. */
public enum Purpose {
    RUN,
    SWEEP
}
