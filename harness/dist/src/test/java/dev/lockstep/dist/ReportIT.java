package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportIT {
    @Test
    void reportsComeFromTheStoreAlone(@TempDir Path folder) throws IOException, InterruptedException {
        Cli cli = new Cli(folder);
        assertThat(cli.run("report").exited(2).err()).contains("There is no store");
        cli.run("run", Cli.experiment("perceptron-or.yaml"), "implementations=scratch")
                .exited(0);
        assertThat(cli.run("run", Cli.experiment("perceptron-xor.yaml"), "implementations=scratch")
                        .exited(0)
                        .out())
                .contains("the data may not be linearly separable");

        Path index =
                Path.of(cli.run("report", "--reports", "again").exited(0).out().strip());
        assertThat(Files.readString(index)).contains("href=\"./perceptron-or-run-", "href=\"./perceptron-xor-run-");
        String both = cli.run("report", "perceptron-or", "latest", "--json")
                .exited(0)
                .json()
                .path("report")
                .asString();
        assertThat(Files.readString(Path.of(both))).contains("boundary-", "different data");
        assertThat(cli.run("report", "nothing").exited(2).err()).contains("no run or experiment 'nothing'");

        Cli.Running server = cli.start("serve", "--port", "0");
        try {
            server.awaitMessage("Ctrl-C");
            try (InputStream page = URI.create(
                            Files.readString(server.outFile()).strip())
                    .toURL()
                    .openStream()) {
                assertThat(new String(page.readAllBytes(), StandardCharsets.UTF_8))
                        .contains("perceptron-xor-run-");
            }
        } finally {
            server.process().destroy();
            server.finish();
        }
    }
}
