package dev.lockstep.app.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.model.Tensor;
import dev.lockstep.app.support.Json;
import dev.lockstep.reference.TinyCase;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StoredTinyCaseTest {
    @Test
    void aCaseThatTheFirstReleaseWroteReadsAndIsWrittenAgainUnchanged() {
        JsonNode stored = Json.MAPPER.readTree(getClass().getResourceAsStream("released-tiny-case.json"));

        TinyCase tiny = Json.MAPPER.treeToValue(stored, TinyCase.class);

        assertThat(tiny.mismatch().place().tensorIn(tiny.network()).map(Tensor::name))
                .contains("2.bias");
        assertThat(Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(tiny))).isEqualTo(stored);
    }
}
