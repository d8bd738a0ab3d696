package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Reads what each released format left on disk, and expects what that release read from it. */
@ParameterizedClass
@MethodSource("samples")
class SamplesIT {
    private static final Path SAMPLES = Path.of("src/test/samples");

    @Parameter
    Path sample;

    @TempDir
    Path folder;

    static List<Path> samples() throws IOException {
        try (Stream<Path> entries = Files.list(SAMPLES)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }

    @BeforeEach
    void copySample() throws IOException {
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.skip(1).toList()) {
                String name = sample.relativize(file).toString();
                if (name.endsWith(".gz")) {
                    try (InputStream packed = new GZIPInputStream(Files.newInputStream(file))) {
                        Files.copy(packed, folder.resolve(name.replaceFirst("\\.gz$", "")));
                    }
                } else {
                    Files.copy(file, folder.resolve(name));
                }
            }
        }
    }

    private Cli.Result lockstep(String command) {
        return new Cli(folder).run((command + " --store store").split(" ")).exited(0);
    }

    @Test
    void theStoreGivesBackEveryRunPageAndModel() throws IOException {
        assertHolds(lockstep("export --json").json(), Json.MAPPER.readTree(folder.resolve("runs.json")));

        JsonNode experiments = lockstep("runs --experiments --json").json().get("experiments");
        assertThat(experiments.findValuesAsString("kind"))
                .contains("run", "check", "sweep", "baseline", "gate", "bench");
        lockstep("report");
        assertThat(folder.resolve("reports").toFile().list((parent, name) -> name.endsWith(".html")))
                .hasSize(experiments.size() + 1);

        assertThat(lockstep("predict latest table.csv").out())
                .isEqualTo(Files.readString(folder.resolve("predictions.csv")));
        assertThat(SAMPLES.resolve("format-"
                        + Files.readString(folder.resolve("store/format")).strip()))
                .as("a sample of the format that this build writes")
                .isDirectory();
    }

    @Test
    void theBaselinesStillGate() {
        assertThat(folder.toFile().list((_, name) -> name.startsWith("baseline")))
                .isNotEmpty()
                .allSatisfy(baseline -> lockstep("gate blobs.yaml --baseline " + baseline + " --skip-speed"));
    }

    @Test
    void aStoreCutToHalfIsRefusedUntouched() throws IOException {
        Path database = folder.resolve("store/lockstep.mv.db");
        byte[] half = Arrays.copyOf(Files.readAllBytes(database), (int) Files.size(database) / 2);
        Files.write(database, half);
        assertThat(new Cli(folder).run("runs", "--store", "store").exited(2).err())
                .contains("is damaged", "backup");
        assertThat(database).hasBinaryContent(half);
    }

    @Test
    void theWeightsScoreAsTheyDidWhenSaved() {
        JsonNode runs = Json.MAPPER.readTree(folder.resolve("runs.json")).get("runs");
        JsonNode savedEpochs = runs.get(runs.size() - 1).get("epochs");
        JsonNode loaded = lockstep("run table.yaml weights=table.safetensors lr=1e-20 epochs=1 --json")
                .json();
        assertThat(loaded.at("/runs/0/epochs/0/test_loss").asDouble())
                .isCloseTo(
                        savedEpochs.get(savedEpochs.size() - 1).get("test_loss").asDouble(), within(1e-6));
    }

    /** A later release may add keys, and may drop or change none. */
    private static void assertHolds(JsonNode actual, JsonNode recorded) {
        if (recorded.isObject()) {
            recorded.properties().forEach(entry -> assertHolds(actual.path(entry.getKey()), entry.getValue()));
        } else if (recorded.isArray()) {
            assertThat(actual.size()).isEqualTo(recorded.size());
            for (int i = 0; i < recorded.size(); i++) {
                assertHolds(actual.get(i), recorded.get(i));
            }
        } else {
            assertThat(actual.toString()).isEqualTo(recorded.toString());
        }
    }
}
