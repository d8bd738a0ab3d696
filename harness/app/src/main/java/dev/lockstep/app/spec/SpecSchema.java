package dev.lockstep.app.spec;

import dev.lockstep.app.support.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.SerializationFeature;

/** The JSON Schema of a spec, for editors. It knows only the canonical spellings. */
public final class SpecSchema {
    private SpecSchema() {}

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
