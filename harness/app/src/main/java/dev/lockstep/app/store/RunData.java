package dev.lockstep.app.store;

import dev.lockstep.app.support.Json;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/**
 * The data that runs train on. Make it once for all of them: the store keeps one copy of each description.
 *
 * @param hash of the prepared rows
 * @param infoId a hash of {@code infoJson}
 */
public record RunData(String hash, String infoId, String infoJson) {

    /** Describes the data by anything that {@link Json#MAPPER} writes. */
    public static RunData of(String hash, Object info) {
        String json = Json.MAPPER.writeValueAsString(info);
        return new RunData(
                hash,
                UUID.nameUUIDFromBytes(json.getBytes(StandardCharsets.UTF_8)).toString(),
                json);
    }
}
