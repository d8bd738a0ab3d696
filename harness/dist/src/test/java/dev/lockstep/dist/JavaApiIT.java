package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.run.RunResult;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.sweep.SweepOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/java-api.md to the letter, in a generated project. */
@Tag("full")
class JavaApiIT {
    @Test
    void aStoppedRunReturnsWhatItHasAndTheNextExperimentStartsAfresh(@TempDir Path own) throws IOException {
        Path file = Files.writeString(
                own.resolve("spec.yaml"), "{data: blobs, epochs: 100000, seed: [1, 2], implementations: [scratch]}");
        List<String> statuses = new CopyOnWriteArrayList<>();
        try (Lockstep lockstep = Lockstep.open(own.resolve("store"))) {
            lockstep.watcher(new Watcher() {
                @Override
                public void status(String text) {
                    statuses.add(text);
                    if (text.contains("epoch 1/100000")) {
                        lockstep.stop();
                    }
                }
            });

            RunResult stopped = lockstep.run(SpecSource.of(file));

            assertThat(stopped.experiment().status()).isEqualTo(Experiment.Status.INTERRUPTED);
            assertThat(stopped.runs()).singleElement().extracting(Run::status).isEqualTo(Run.Status.INTERRUPTED);
            assertThat(statuses).allMatch(status -> status.startsWith("[1/2] "));
            SpecSource search = SpecSource.of(file, "epochs=2", "seed=1", "sweep={space: {lr: [0.1, 0.2]}}");
            assertThat(lockstep.sweep(search, SweepOptions.DEFAULT).trained()).isEqualTo(2);
        }
    }

    private static String block(String language) throws IOException {
        String page = Files.readString(Folders.home().resolve("docs/java-api.md"));
        int start = page.indexOf('\n', page.indexOf("```" + language));
        return page.substring(start, page.indexOf("```", start));
    }

    @Test
    void theDocumentedTestPassesUntilTheNetworkIsBroken(@TempDir Path folder) throws IOException {
        new Cli(folder).run("init", "--implementation", "project").exited(0);
        Path project = folder.resolve("project");
        Cli maven = new Cli(Path.of("mvn"), project)
                .with("LOCKSTEP_HOME", Folders.home().toString());
        maven.write(
                "pom.xml",
                Files.readString(project.resolve("pom.xml"))
                        .replace("</dependencies>", block("xml") + "</dependencies>"));
        maven.write("src/test/java/TrainingTest.java", block("java"));

        assertThat(maven.run("-B", "test", "-Dtest=TrainingTest").exited(0).out())
                .contains("Tests run: 1, Failures: 0");

        String network = "src/main/java/mynetwork/MyNetwork.java";
        maven.write(
                network,
                Files.readString(project.resolve(network)).replace("biasGradient[out] / rows", "biasGradient[out]"));
        assertThat(maven.run("-B", "test", "-Dtest=TrainingTest").exited(1).out())
                .contains("Failures: 1", "bias");
    }
}
