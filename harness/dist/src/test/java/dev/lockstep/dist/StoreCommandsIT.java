package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StoreCommandsIT {
    private static final String STORE = "my störe 倉";

    @TempDir
    Path folder;

    /** Through a script, so that the store's name does not depend on this JVM's locale. */
    private Cli cli() throws IOException {
        Path script = Files.writeString(
                folder.resolve("with-store"), "#!/bin/sh\nexec \"$LAUNCHER\" \"$@\" --store '" + STORE + "'\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return new Cli(script, folder)
                .with("LAUNCHER", Folders.home().resolve("bin/lockstep").toString());
    }

    @Test
    void runsAreListedShownExportedAndDeleted() throws IOException {
        Cli cli = cli();
        JsonNode trained = cli.run(
                        "run", Cli.experiment("perceptron-or.yaml"), "implementations=scratch", "seed=1,2", "--json")
                .exited(0)
                .json();
        String first = trained.at("/runs/0/id").asString();
        String second = trained.at("/runs/1/id").asString();

        assertThat(cli.run("runs", "accuracy >= 100%", "seed=2").exited(0).out())
                .contains(second)
                .doesNotContain(first);
        assertThat(cli.run("show", first.substring(0, 10)).exited(0).out())
                .contains(first, "needed no update", "100.00%");
        cli.run("export", "--out", "runs.json").exited(0);
        assertThat(Json.MAPPER.readTree(folder.resolve("runs.json")).get("runs"))
                .isEqualTo(trained.get("runs"));

        cli.run("export", first, "--model", "model").exited(0);
        JsonNode model = Json.MAPPER.readTree(folder.resolve("model/model.json"));
        assertThat(model.get("widths").toString()).isEqualTo("[2,1]");
        assertThat(model.get("classes").toString()).isEqualTo("[\"false\",\"true\"]");
        assertThat(floats(folder.resolve("model").resolve(model.get("weights").asString())))
                .containsExactly(0.5f, 0.5f, 0.5f);

        assertThat(cli.run("delete", "--where", "seed > 0").exited(2).err()).contains(first, "--yes");
        cli.run("check", Cli.experiment("perceptron-or.yaml"), "implementations=scratch")
                .exited(0);
        assertThat(cli.run("delete", "--experiment", "perceptron-or").exited(2).err())
                .contains("2 experiments are named");
        cli.run("delete", "--experiment", "latest").exited(0);
        Path page = folder.resolve(trained.get("report").asString());
        assertThat(page).exists();
        assertThat(cli.run("delete", "--experiment", "latest").exited(0).out()).contains("1 experiment and 2 runs");
        assertThat(page).doesNotExist();
        assertThat(cli.run("runs", "--json").exited(0).json().get("runs")).isEmpty();
    }

    private static List<Float> floats(Path safetensors) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(safetensors)).order(ByteOrder.LITTLE_ENDIAN);
        bytes.position(Long.BYTES + (int) bytes.getLong(0));
        List<Float> floats = new ArrayList<>();
        while (bytes.hasRemaining()) {
            floats.add(bytes.getFloat());
        }
        return floats;
    }
}
