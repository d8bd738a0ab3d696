package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A spec as written. Scalars stay text until a key gives them a type, so {@code name: 1.10} keeps its zero. */
sealed interface Node {
    Place place();

    record Scalar(Place place, String text, boolean quoted) implements Node {}

    record Items(Place place, List<Node> items) implements Node {}

    record Mapping(Place place, List<Entry> entries) implements Node {}

    record Entry(Place place, String key, Node value) {}

    default boolean isNothing() {
        return this instanceof Scalar scalar
                && !scalar.quoted()
                && Set.of("", "~", "null", "Null", "NULL", "none", "None").contains(scalar.text());
    }

    /** For a message that ends "not …". */
    default String describe() {
        if (this instanceof Scalar scalar) {
            return scalar.text().isEmpty() ? "an empty value" : Names.quote(scalar.text());
        }
        return this instanceof Items ? "a list" : "a mapping";
    }

    /** From plain Java values or a JSON tree. */
    static Node of(@Nullable Object value, Place place) {
        if (value instanceof JsonNode json) {
            if (json.isObject()) {
                return mapping(json.properties(), place);
            }
            if (json.isValueNode()) {
                return new Scalar(place, json.isNull() ? "null" : json.asString(), json.isString());
            }
        }
        if (value instanceof Map<?, ?> map) {
            return mapping(map.entrySet(), place);
        }
        if (value instanceof Iterable<?> values && !(value instanceof Path)) {
            List<Node> items = new ArrayList<>();
            for (Object item : values) {
                items.add(of(item, place));
            }
            return new Items(place, items);
        }
        return new Scalar(place, String.valueOf(value), false);
    }

    private static Node mapping(Set<? extends Map.Entry<?, ?>> pairs, Place place) {
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<?, ?> pair : pairs) {
            entries.add(new Entry(place, String.valueOf(pair.getKey()), of(pair.getValue(), place)));
        }
        return new Mapping(place, entries);
    }
}
