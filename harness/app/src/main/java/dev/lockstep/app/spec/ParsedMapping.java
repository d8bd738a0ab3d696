package dev.lockstep.app.spec;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that were written in one mapping, with their values and places. */
final class ParsedMapping {
    private final SourceLocation place;
    private final Map<String, SourceLocation> places = new LinkedHashMap<>();
    private final Map<String, Object> values = new HashMap<>();

    ParsedMapping(SourceLocation place) {
        this.place = place;
    }

    /** @param value null where it was cleared or mistaken */
    <T> void put(Key<T> key, SourceLocation at, @Nullable T value) {
        places.put(key.name(), at);
        if (value == null) {
            values.remove(key.name());
        } else {
            values.put(key.name(), value);
        }
    }

    /** A copy in which {@code later}'s keys replace these. */
    ParsedMapping under(ParsedMapping later) {
        ParsedMapping both = new ParsedMapping(place);
        both.places.putAll(places);
        both.places.putAll(later.places);
        both.values.putAll(values);
        both.values.keySet().removeAll(later.places.keySet());
        both.values.putAll(later.values);
        return both;
    }

    @SuppressWarnings("unchecked") // put takes only a key's own type
    <T> @Nullable T get(Key<T> key) {
        return (T) values.get(key.name());
    }

    <T> T or(Key<T> key, T fallback) {
        T value = get(key);
        return value == null ? fallback : value;
    }

    /** In the order written. */
    Set<String> written() {
        return places.keySet();
    }

    boolean has(Key<?> key) {
        return places.containsKey(key.name());
    }

    boolean isSet(String key) {
        return values.containsKey(key);
    }

    /** The key's place, or the mapping's where the key is absent. */
    SourceLocation placeOf(String key) {
        return places.getOrDefault(key, place);
    }

    SourceLocation placeOf(Key<?> key) {
        return placeOf(key.name());
    }
}
