package dev.lockstep.app.support;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import java.util.Optional;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** Lockstep's one JSON dialect: snake_case keys, lower-case enums, and non-finite numbers as strings. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .addMixIn(Model.class, ModelAsNetwork.class)
            .build();

    /** A model is stored in its short form, as {@code widths}, {@code activation} and {@code loss}. */
    private interface ModelAsNetwork {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Model of(Network network) {
            return Model.of(network);
        }

        @JsonValue
        Optional<Network> asNetwork();
    }

    private Json() {}
}
