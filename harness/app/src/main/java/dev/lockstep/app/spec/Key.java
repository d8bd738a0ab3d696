package dev.lockstep.app.spec;

/** @param clearable whether {@code none} or no value at all may stand for leaving the key out */
record Key<T>(String name, ValueType<T> type, String description, boolean clearable) {
    Key(String name, ValueType<T> type, String description) {
        this(name, type, description, false);
    }

    static <T> Key<T> clearable(String name, ValueType<T> type, String description) {
        return new Key<>(name, type, description, true);
    }
}
