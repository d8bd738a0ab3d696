package dev.lockstep.app.spec;

import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.node.MissingNode;

/** The JSON Schema of a spec, for editors. It knows only the canonical spellings. */
public final class SpecSchema {
    private static final JsonNode TREE = Json.MAPPER.valueToTree(Keys.ALL.schema());

    private SpecSchema() {}

    /** The schema of one key, such as {@code lr} or {@code data.scale}, in any spelling; a missing node if there is none. */
    public static JsonNode ofKey(String key) {
        JsonNode schema = TREE;
        for (String name : key.split("\\.", -1)) {
            schema = schema.findPath("properties")
                    .propertyStream()
                    .filter(known -> Names.fold(known.getKey()).equals(Names.fold(name)))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(MissingNode.getInstance());
        }
        return schema;
    }

    public static String json() {
        Map<String, Object> schema = new HashMap<>(Keys.ALL.schema());
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "Lockstep spec");
        schema.put("required", List.of(Keys.DATA.name()));
        schema.put("patternProperties", Map.of("^\\$schema$", Map.of("type", "string")));
        return Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(schema);
    }
}
