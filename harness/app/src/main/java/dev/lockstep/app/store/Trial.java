package dev.lockstep.app.store;

/**
 * A run's place in a sweep.
 *
 * @param key equal for runs that would give the same numbers
 */
public record Trial(String key, int number) {}
