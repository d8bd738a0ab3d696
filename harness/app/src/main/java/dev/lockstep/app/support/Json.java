package dev.lockstep.app.support;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.StdConverter;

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
    @JsonSerialize(converter = ToNetwork.class)
    private interface ModelAsNetwork {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Model of(Network network) {
            return Model.of(network);
        }
    }

    static final class ToNetwork extends StdConverter<Model, Network> {
        @Override
        public Network convert(Model model) {
            return model.asNetwork().orElseThrow();
        }
    }

    private Json() {}
}
