package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What `run` does when one implementation is wrong, dies or hangs. */
class FaultyPluginIT {
    private static final String UPDATE = "void update(double learningRate, int rows) {";

    @TempDir
    Path folder;

    private Cli withUpdateBeginning(String statement) throws IOException {
        String source = Files.readString(Path.of(Cli.experiment("PlainLoops.java")));
        assertThat(source).contains(UPDATE);
        Cli cli = new Cli(folder);
        cli.write("PlainLoops.java", source.replace(UPDATE, UPDATE + statement));
        cli.write("spec.yaml", """
                data: blobs
                hidden: [4]
                epochs: 3
                plugins: [PlainLoops.java]
                implementations: [plain-loops, scratch]
                """);
        return cli;
    }

    @Test
    void aWrongOneIsMarkedAndFailsTheCommand() throws IOException {
        JsonNode runs = withUpdateBeginning("learningRate *= 2;")
                .run("run", "spec.yaml", "--json")
                .exited(1)
                .json()
                .get("runs");

        assertThat(runs.findValuesAsString("status")).containsExactly("finished", "finished");
        assertThat(runs.findValuesAsString("verdict")).containsExactly("failed", "passed");
    }

    @Test
    void aCrashFailsThatRunOnly() throws IOException {
        JsonNode runs = withUpdateBeginning("System.out.println(\"last words\"); Runtime.getRuntime().halt(7);")
                .run("run", "spec.yaml", "--json")
                .exited(1)
                .json()
                .get("runs");

        assertThat(runs.findValuesAsString("status")).containsExactly("failed", "finished");
        assertThat(runs.at("/0/failure").asString()).contains("status 7", "last words");
    }

    @Test
    void aHangFailsThatRun() throws IOException {
        JsonNode run = withUpdateBeginning("while (rows > 0) java.util.concurrent.locks.LockSupport.park();")
                .with("LOCKSTEP_WORKER_TIMEOUT", "3")
                .run("run", "spec.yaml", "implementations=plain-loops", "--json")
                .exited(1)
                .json()
                .at("/runs/0");

        assertThat(run.get("status").asString()).isEqualTo("failed");
        assertThat(run.get("failure").asString()).contains("silent for 3 s");
    }
}
