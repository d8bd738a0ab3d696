package dev.lockstep.app.spec;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that were written in one mapping, with their values and locations. */
final class ParsedMapping {
    /** @param value null if the key was cleared or its value has an error */
    private record Written(
            SourceLocation location, @Nullable Object value) {}

    private final Written absent;
    private final Map<String, Written> keys = new LinkedHashMap<>();

    ParsedMapping(SourceLocation location) {
        absent = new Written(location, null);
    }

    void put(Key<?> key, SourceLocation location, @Nullable Object value) {
        keys.put(key.name(), new Written(location, value));
    }

    ParsedMapping overriddenBy(ParsedMapping later) {
        ParsedMapping both = new ParsedMapping(absent.location());
        both.keys.putAll(keys);
        both.keys.putAll(later.keys);
        return both;
    }

    @Nullable
    Object get(String key) {
        return keys.getOrDefault(key, absent).value();
    }

    @SuppressWarnings("unchecked") // The key's own type parsed the value.
    <T> @Nullable T get(Key<T> key) {
        return (T) get(key.name());
    }

    <T> T or(Key<T> key, T fallback) {
        return Objects.requireNonNullElse(get(key), fallback);
    }

    /** The keys' names, in the order in which they were written. */
    Set<String> names() {
        return keys.keySet();
    }

    boolean has(Key<?> key) {
        return keys.containsKey(key.name());
    }

    /** Whether a key that cannot be cleared was written with a value that did not parse. */
    boolean hasError(Key<?> key) {
        return has(key) && get(key) == null;
    }

    /** Where the key was written, or where the mapping begins if it was not. */
    SourceLocation locationOf(String key) {
        return keys.getOrDefault(key, absent).location();
    }

    SourceLocation locationOf(Key<?> key) {
        return locationOf(key.name());
    }
}
