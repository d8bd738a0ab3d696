package dev.lockstep.app.spec;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that a key takes, both as a parser and as a JSON Schema.
 *
 * @param item the type of a list's items, or null if this is not a list
 * @param clearable whether {@code none}, or no value at all, means the same as leaving the key out
 */
record ValueType<T>(
        Map<String, Object> schema,
        Parser<T> parser,
        @Nullable ValueType<?> item,
        boolean clearable) {
    interface Parser<T> {
        /**
         * Parses one value.
         *
         * @param key the key's dotted name, for messages
         * @throws SpecError if the node is not a value of this type
         */
        T parse(SpecNode node, String key, ParseContext context);
    }

    ValueType(Map<String, Object> schema, Parser<T> parser) {
        this(schema, parser, null, false);
    }

    ValueType<T> orNone() {
        return new ValueType<>(schema, parser, item, true);
    }

    boolean isNumber() {
        return "integer".equals(schema.get("type")) || "number".equals(schema.get("type"));
    }

    /** Returns null if the node clears the key. */
    @Nullable
    T parse(SpecNode node, String key, ParseContext context) {
        return clearable && node.isNothing() ? null : parser.parse(node, key, context);
    }
}
