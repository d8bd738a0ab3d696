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
    SourceLocation location();

    record Scalar(SourceLocation location, String text, boolean quoted) implements SpecNode {}

    record Items(SourceLocation location, List<SpecNode> items) implements SpecNode {}

    record Mapping(SourceLocation location, List<Entry> entries) implements SpecNode {}

    record Entry(SourceLocation location, String key, SpecNode value) {}

    /** The text of a scalar. It is empty for a list or a mapping. */
    default String text() {
        return "";
    }

    default boolean isNothing() {
        return this instanceof Scalar scalar
                && !scalar.quoted()
                && Set.of("", "~", "null", "Null", "NULL", "none", "None").contains(scalar.text());
    }

    /** Describes the node for a message that ends in "not …". */
    default String describe() {
        return switch (this) {
            case Scalar scalar -> scalar.text().isEmpty() ? "an empty value" : Names.quote(scalar.text());
            case Items _ -> "a list";
            case Mapping _ -> "a mapping";
        };
    }

    /** Converts plain Java values or a JSON tree. */
    static SpecNode of(@Nullable Object value, SourceLocation location) {
        return switch (value) {
            case JsonNode json when json.isObject() -> mapping(json.properties(), location);
            case JsonNode json
            when json.isValueNode() -> new Scalar(location, json.isNull() ? "null" : json.asString(), json.isString());
            case Map<?, ?> map -> mapping(map.entrySet(), location);
            case Iterable<?> values
            when !(value instanceof Path) -> {
                List<SpecNode> items = new ArrayList<>();
                values.forEach(item -> items.add(of(item, location)));
                yield new Items(location, items);
            }
            case null, default -> new Scalar(location, String.valueOf(value), false);
        };
    }

    private static SpecNode mapping(Set<? extends Map.Entry<?, ?>> pairs, SourceLocation location) {
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<?, ?> pair : pairs) {
            entries.add(new Entry(location, String.valueOf(pair.getKey()), of(pair.getValue(), location)));
        }
        return new Mapping(location, entries);
    }
}
