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
sealed interface SpecNode {
    SourceLocation place();

    record Scalar(SourceLocation place, String text, boolean quoted) implements SpecNode {}

    record Items(SourceLocation place, List<SpecNode> items) implements SpecNode {}

    record Mapping(SourceLocation place, List<Entry> entries) implements SpecNode {}

    record Entry(SourceLocation place, String key, SpecNode value) {}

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
    static SpecNode of(@Nullable Object value, SourceLocation place) {
        return switch (value) {
            case JsonNode json when json.isObject() -> mapping(json.properties(), place);
            case JsonNode json
            when json.isValueNode() -> new Scalar(place, json.isNull() ? "null" : json.asString(), json.isString());
            case Map<?, ?> map -> mapping(map.entrySet(), place);
            case Iterable<?> values
            when !(value instanceof Path) -> {
                List<SpecNode> items = new ArrayList<>();
                values.forEach(item -> items.add(of(item, place)));
                yield new Items(place, items);
            }
            case null, default -> new Scalar(place, String.valueOf(value), false);
        };
    }

    private static SpecNode mapping(Set<? extends Map.Entry<?, ?>> pairs, SourceLocation place) {
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<?, ?> pair : pairs) {
            entries.add(new Entry(place, String.valueOf(pair.getKey()), of(pair.getValue(), place)));
        }
        return new Mapping(place, entries);
    }
}
