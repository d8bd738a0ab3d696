package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A mapping with known keys. */
final class MappingType implements ValueType<ParsedMapping> {
    /** Other tools' words for our keys, folded. They are suggested, not accepted. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "learningrate", "lr",
            "layers", "hidden",
            "target", "label",
            "drop", "ignore",
            "l2", "weight_decay",
            "earlystopping", "patience",
            "sampler", "method");

    private final List<Key<?>> keys;
    private final Map<String, Key<?>> byFoldedName = new HashMap<>();

    MappingType(List<? extends Key<?>> keys) {
        this.keys = List.copyOf(keys);
        for (Key<?> key : keys) {
            byFoldedName.put(Names.fold(key.name()), key);
        }
    }

    List<String> names() {
        return keys.stream().map(Key::name).toList();
    }

    @Override
    public ParsedMapping read(SpecNode node, String section, ParseContext reading) {
        if (!(node instanceof SpecNode.Mapping mapping)) {
            throw new SpecError(
                    node.place(),
                    section + " takes a mapping with keys from " + Names.list(names()) + ", not " + node.describe()
                            + ".");
        }
        String prefix = section.isEmpty() ? "" : section + ".";
        ParsedMapping values = new ParsedMapping(node.place());
        for (SpecNode.Entry entry : mapping.entries()) {
            Key<?> key = byFoldedName.get(Names.fold(entry.key()));
            if (key == null) {
                reading.add(entry.place(), "unknown key " + Names.quote(prefix + entry.key()) + ". " + advice(entry));
            } else if (values.has(key)) {
                reading.add(
                        entry.place(),
                        prefix + key.name() + " is set already, at " + values.placeOf(key) + ". Keep one.");
            } else {
                read(key, entry, prefix, values, reading);
            }
        }
        return values;
    }

    private String advice(SpecNode.Entry entry) {
        if (entry.key().contains(":") || entry.key().contains("=")) {
            return "Write key: value, with a space after the colon.";
        }
        String synonym = SYNONYMS.getOrDefault(Names.fold(entry.key()), "");
        return Names.suggest(names().contains(synonym) ? synonym : entry.key(), names());
    }

    private static <T> void read(
            Key<T> key, SpecNode.Entry entry, String prefix, ParsedMapping values, ParseContext reading) {
        T value = null;
        try {
            if (!(key.clearable() && entry.value().isNothing())) {
                value = key.type().read(entry.value(), prefix + key.name(), reading);
            }
        } catch (SpecError mistake) {
            reading.add(mistake);
        }
        values.put(key, entry.place(), value);
    }

    @Override
    public Map<String, Object> schema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key<?> key : keys) {
            Map<String, Object> property = new HashMap<>(key.type().schema());
            property.put("description", key.description());
            properties.put(key.name(), property);
        }
        return Map.of("type", "object", "properties", properties, "additionalProperties", false);
    }
}
