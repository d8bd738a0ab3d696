package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one mapping in a spec. Each key is declared once, and that declaration parses it, writes it back and
 * describes it in the JSON Schema.
 *
 * @param <S> the record that the mapping is resolved to
 */
final class MappingType<S> {
    /** Other tools' words for our keys, as {@link Names#fold} gives them. They are suggested, not accepted. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "learningrate", "lr",
            "layers", "hidden",
            "target", "label",
            "drop", "ignore",
            "l2", "weight_decay",
            "earlystopping", "patience",
            "sampler", "method");

    interface Getter<S> {
        /** Returns the key's value in the resolved record, or null to leave the key out. */
        @Nullable
        Object get(S resolved);
    }

    private final Map<String, Key<?>> byFoldedName = new HashMap<>();
    private final Map<String, Getter<S>> getters = new LinkedHashMap<>();
    private final Map<String, Object> properties = new LinkedHashMap<>();

    /** Declares a key. Keys are written in the order in which they are declared. */
    <T> Key<T> add(String name, ValueType<T> type, Getter<S> getter, String description) {
        Key<T> key = new Key<>(name, type);
        Map<String, Object> property = new HashMap<>(type.schema());
        property.put("description", description);
        properties.put(name, property);
        getters.put(name, getter);
        byFoldedName.put(Names.fold(name), key);
        return key;
    }

    /** The schema is a view, so it also describes keys that are declared later. */
    Map<String, Object> schema() {
        return Map.of("type", "object", "properties", properties, "additionalProperties", false);
    }

    Map<String, Object> write(S resolved) {
        Map<String, Object> map = new LinkedHashMap<>();
        getters.forEach((name, getter) -> map.computeIfAbsent(name, _ -> getter.get(resolved)));
        return map;
    }

    /** @param section the dotted name of the mapping itself, which is empty at the top level */
    ParsedMapping parse(SpecNode node, String section, ParseContext context) {
        if (!(node instanceof SpecNode.Mapping mapping)) {
            throw SpecError.expected(node, section, "a mapping with keys from " + Names.list(getters.keySet()));
        }
        String prefix = section.isEmpty() ? "" : section + ".";
        ParsedMapping values = new ParsedMapping(node.location());
        for (SpecNode.Entry entry : mapping.entries()) {
            Key<?> key = byFoldedName.get(Names.fold(entry.key()));
            if (key == null) {
                context.add(
                        entry.location(), "unknown key " + Names.quote(prefix + entry.key()) + ". " + advice(entry));
            } else if (values.has(key)) {
                String problem = " is set already, at " + values.locationOf(key) + ". Keep one.";
                context.add(entry.location(), prefix + key.name() + problem);
            } else {
                Object value = context.attempt(() -> key.type().parse(entry.value(), prefix + key.name(), context));
                values.put(key, entry.location(), value);
            }
        }
        return values;
    }

    /** Returns an unmodifiable map with the same keys in the same order. */
    static <K, V, R> Map<K, R> mapValues(Map<K, V> map, Function<V, R> function) {
        Map<K, R> mapped = new LinkedHashMap<>();
        map.forEach((key, value) -> mapped.put(key, function.apply(value)));
        return Collections.unmodifiableMap(mapped);
    }

    private String advice(SpecNode.Entry entry) {
        if (entry.key().contains(":") || entry.key().contains("=")) {
            return "Write key: value, with a space after the colon.";
        }
        String synonym = SYNONYMS.getOrDefault(Names.fold(entry.key()), "");
        return Names.suggest(getters.containsKey(synonym) ? synonym : entry.key(), getters.keySet());
    }
}
