package dev.lockstep.app.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PublishedFilesTest {
    private static final Path ROOT = Path.of("../..");

    @Test
    void theSchemaIsCurrent() throws IOException {
        assertThat(Json.MAPPER.readTree(Files.readString(ROOT.resolve("docs/spec.schema.json"))))
                .as("renew it with: ./lockstep init --schema > docs/spec.schema.json")
                .isEqualTo(Json.MAPPER.readTree(SpecSchema.json()));
    }

    @Test
    void theManualNamesEveryKeyAndLimit() throws IOException, IllegalAccessException {
        String manual = Files.readString(ROOT.resolve("docs/spec.md")) + Files.readString(ROOT.resolve("docs/data.md"));
        for (JsonNode section : Json.MAPPER.readTree(SpecSchema.json()).findValues("properties")) {
            assertThat(section.propertyNames())
                    .allSatisfy(key -> assertThat(manual).contains("`" + key + "`"));
        }
        for (var limit : Limits.class.getFields()) {
            assertThat(manual).as(limit.getName()).contains(String.format(Locale.ROOT, " %,d", limit.getLong(null)));
        }
    }

    @Test
    void everyExampleLoads() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("experiments"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".yaml")))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(
                                    SpecFile.load(file, List.of(), Purpose.RUN).name())
                            .isNotBlank());
        }
    }
}
