package dev.lockstep.app.spec;

/** A key of a {@link MappingType}. Its type parameter types the value that {@link ParsedMapping} returns for it. */
record Key<T>(String name, ValueType<T> type) {}
