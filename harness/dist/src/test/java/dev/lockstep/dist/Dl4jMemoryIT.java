package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("full")
class Dl4jMemoryIT {
    /** With so small a young generation, ND4J's own executioner nearly always crashes within these epochs. */
    @Test
    void constantGarbageCollectionFreesNothingThatNativeCodeIsReading(@TempDir Path folder) {
        Cli cli = new Cli(folder).with("LOCKSTEP_WORKER_OPTS", "-Xmn512k");
        cli.write("spec.yaml", "{data: blobs, hidden: [8, 8, 8, 8], batch_size: 4, epochs: 60, implementations: dl4j}");

        JsonNode result =
                cli.run("run", "spec.yaml", "--threads=1", "--json").exited(0).json();

        assertThat(result.at("/runs/0/epochs")).hasSize(60);
    }
}
