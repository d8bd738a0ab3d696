package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ArchiveIT {
    @Test
    void theUnpackedArchiveRunsTheQuickStart(@TempDir Path temporary) throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("a path with spaces"));
        new Cli(Path.of("tar"), folder).run("xzf", Folders.home() + ".tar.gz").exited(0);
        Path home = folder.resolve(Folders.home().getFileName());

        Path classes = Files.createDirectories(folder.resolve("cache/classes"));
        Path oldArchive = Files.setLastModifiedTime(
                Files.createFile(classes.resolve("app-1.lockstep.jsa")), FileTime.fromMillis(0));
        Path usersFile =
                Files.setLastModifiedTime(Files.createFile(classes.resolve("labels.jsa")), FileTime.fromMillis(0));

        Cli.Result run = new Cli(home.resolve("bin/lockstep"), folder)
                .with("LOCKSTEP_CACHE", folder.resolve("cache").toString())
                .with("LOCKSTEP_WARM_UP", "1")
                .run("run", home.resolve("experiments/quickstart.yaml").toString(), "--json")
                .exited(0);
        assertThat(run.err()).doesNotContain("WARNING");
        assertThat(oldArchive).doesNotExist();
        assertThat(usersFile).exists();
        JsonNode result = run.json();
        assertThat(result.at("/comparison/rows").findValues("start_up_seconds"))
                .hasSize(3)
                .allMatch(seconds -> seconds.asDouble() > 0);

        JsonNode runs = result.get("runs");
        assertThat(runs.findValuesAsString("implementation")).containsExactly("scratch", "ejml", "dl4j");
        for (JsonNode one : runs) {
            JsonNode epochs = one.get("epochs");
            assertThat(epochs.get(epochs.size() - 1).get("test_accuracy").asDouble())
                    .isGreaterThan(0.75);
            assertThat(epochs.at("/0/train_loss").asDouble())
                    .isCloseTo(runs.at("/0/epochs/0/train_loss").asDouble(), withinPercentage(0.1));
        }
        assertThat(Path.of(result.get("report").asString())).content().contains("quickstart", "dl4j");
    }
}
