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
        return switch (this) {
            case Scalar scalar -> scalar.text().isEmpty() ? "an empty value" : Names.quote(scalar.text());
            case Items _ -> "a list";
            case Mapping _ -> "a mapping";
        };
    }

    /** From plain Java values or a JSON tree. */
    static Node of(@Nullable Object value, Place place) {
        return switch (value) {
            case JsonNode json when json.isObject() -> mapping(json.properties(), place);
            case JsonNode json
            when json.isValueNode() -> new Scalar(place, json.isNull() ? "null" : json.asString(), json.isString());
            case Map<?, ?> map -> mapping(map.entrySet(), place);
            case Iterable<?> values
            when !(value instanceof Path) -> {
                List<Node> items = new ArrayList<>();
                values.forEach(item -> items.add(of(item, place)));
                yield new Items(place, items);
            }
            case null, default -> new Scalar(place, String.valueOf(value), false);
        };
    }

    private static Node mapping(Set<? extends Map.Entry<?, ?>> pairs, Place place) {
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<?, ?> pair : pairs) {
            entries.add(new Entry(place, String.valueOf(pair.getKey()), of(pair.getValue(), place)));
        }
        return new Mapping(place, entries);
    }
}
