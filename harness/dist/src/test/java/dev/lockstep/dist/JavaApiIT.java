package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/java-api.md to the letter, in a generated project. */
@Tag("full")
class JavaApiIT {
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
