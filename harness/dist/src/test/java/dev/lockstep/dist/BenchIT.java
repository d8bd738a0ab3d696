package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BenchIT {
    @TempDir
    Path folder;

    @Test
    void storesJmhsScoresAndReportsThemFromTheStore() throws IOException {
        JsonNode result = bench("implementations=ejml", "--json").exited(0).json();

        assertThat(result.get("scores").findValuesAsString("operation")).containsExactly("step", "inference");
        JsonNode step = result.get("scores").get(0);
        double mean = step.get("samples")
                .valueStream()
                .mapToDouble(JsonNode::doubleValue)
                .average()
                .orElseThrow();
        assertThat(step.get("samples")).hasSize(3);
        assertThat(step.get("nanoseconds").doubleValue()).isCloseTo(mean, withinPercentage(1e-6));
        assertThat(step.get("error").doubleValue()).isPositive();
        assertThat(step.get("bytes_per_operation").doubleValue()).isPositive();
        Path page = Path.of(result.get("report").asString());
        Files.delete(page);
        new Cli(folder).run("report").exited(0);
        assertThat(Files.readString(page)).contains("Time of one training step", "EJML");
    }

    @Test
    @Tag("full")
    void timesScratchsKernelsAndAnExternalProgramAndNamesWhoCannotRun() {
        Cli.Result result = bench(
                        "implementations=scratch,pytorch",
                        "optimizer=adam",
                        "--plugin",
                        Cli.experiment("PlainLoops.java"))
                .exited(1);

        assertThat(result.out())
                .containsPattern("kernel: gradient and update +scratch +\\d")
                .containsPattern("inference +pytorch +\\d")
                .contains("plain-loops failed: cannot run this spec");
    }

    @Test
    void refusesSettingsThatMeasureNothing() {
        assertThat(new Cli(folder)
                        .run("bench", Cli.experiment("mlp-xor.yaml"), "--forks", "0")
                        .exited(2)
                        .err())
                .contains("--forks");
    }

    private Cli.Result bench(String... more) {
        List<String> arguments = new ArrayList<>(List.of("bench", Cli.experiment("mlp-xor.yaml")));
        arguments.addAll(List.of(more));
        arguments.addAll(List.of("--forks=1", "--iterations=3", "--seconds=0.01"));
        return new Cli(folder).run(arguments.toArray(String[]::new));
    }
}
