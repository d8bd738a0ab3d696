package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("full")
class PyTorchIT {
    private static final String PYTHON = "LOCKSTEP_PYTHON";
    private static final String INTERPRETER = Objects.requireNonNullElse(System.getenv(PYTHON), "python3");
    private static final String DEBIAN_DATA = "/usr/share/datasets/fashion-mnist";

    @TempDir
    Path folder;

    @Test
    void savedWeightsGiveTheSameTestAccuracyInASequentialModel() {
        Cli cli = new Cli(folder);
        cli.write(
                "spec.yaml", "{data: fashion-mnist, hidden: [48, 24], epochs: 1, implementations: [scratch, pytorch]}");
        JsonNode runs = cli.run("run", "spec.yaml", "--save-weights", "weights", "--json")
                .exited(0)
                .json()
                .get("runs");
        Cli python = new Cli(Path.of(INTERPRETER), folder);
        String script =
                Path.of("src/test/python/count_correct.py").toAbsolutePath().toString();

        assertThat(runs).hasSize(2);
        for (JsonNode run : runs) {
            String[] range = python.run(script, DEBIAN_DATA, run.get("weights").asString())
                    .exited(0)
                    .out()
                    .strip()
                    .split(" ", -1);
            assertThat(Math.round(10_000 * run.at("/epochs/0/test_accuracy").asDouble()))
                    .isGreaterThan(7_000)
                    .isBetween(Long.valueOf(range[0]), Long.valueOf(range[1]));
        }
    }

    @Test
    void aPythonWithoutPyTorchGivesOneMessage() {
        Cli cli = new Cli(folder);
        Path bare = cli.write("python", "#!/bin/sh\nexec '" + INTERPRETER + "' -I -S \"$@\"\n");
        assertThat(bare.toFile().setExecutable(true)).isTrue();

        assertRefused(cli.with(PYTHON, bare.toString()), "run", "-m pip install --upgrade torch");
    }

    @Test
    void aMissingPythonGivesOneMessage() {
        assertRefused(new Cli(folder).with(PYTHON, folder.resolve("absent").toString()), "check", "Install Python");
    }

    private static void assertRefused(Cli cli, String command, String remedy) {
        Cli.Result result = cli.run(command, Cli.experiment("mlp-xor.yaml"), "implementations=scratch,pytorch")
                .exited(2);

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).containsOnlyOnce(remedy).doesNotContain("Exception", "Traceback", "scratch");
    }
}
