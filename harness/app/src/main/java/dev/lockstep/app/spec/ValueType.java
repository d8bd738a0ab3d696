package dev.lockstep.app.spec;

import java.util.Map;

/** What a key takes: how to read it, and the same said as JSON Schema. */
interface ValueType<T> {
    /**
     * Reads the node, or throws.
     *
     * @param key the dotted name, for messages
     * @throws SpecError if the node is no such value
     */
    T read(SpecNode node, String key, ParseContext reading);

    Map<String, Object> schema();
}
