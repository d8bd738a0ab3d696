package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void itStartsWithAnotherCollectorAMissingLocaleAndALongTemporaryFolder() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("t".repeat(120)));
        Cli cli = new Cli(folder)
                .with("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Djava.io.tmpdir=" + temporary)
                .with("LC_ALL", "")
                .with("LC_CTYPE", "")
                .with("LANG", "xx_XX.UTF-8");
        cli.write("größe.yaml", "{data: blobs, epochs: 1, implementations: [scratch]}");
        assertThat(cli.run("run", "größe.yaml").exited(0).out()).contains("agrees");
    }

    @Test
    void anOlderJavaGetsOneLine() throws IOException {
        Path java = Files.createFile(
                Files.createDirectories(folder.resolve("jdk/bin")).resolve("java"));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(folder.resolve("jdk/release"), "JAVA_VERSION=\"21.0.4\"\n");
        assertThat(new Cli(folder)
                        .with("JAVA_HOME", folder.resolve("jdk").toString())
                        .run("runs")
                        .exited(2)
                        .err())
                .hasLineCount(1)
                .contains("needs Java 25", "is Java 21.0.4");
    }

    @Test
    void anImplementationWithoutItsNativesIsNotUsable() throws IOException {
        Path home = folder.resolve("home");
        try (Stream<Path> files = Files.walk(Folders.home())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = Folders.home().relativize(file).toString();
                if (name.matches("(bin|lib/(app|worker|implementations/(dl4j|ejml)))/.*")
                        && !name.matches(".*/(openblas|nd4j-native)-.*-(linux|macosx)-.*")) {
                    Files.createDirectories(home.resolve(name).getParent());
                    Files.copy(file, home.resolve(name));
                }
            }
        }

        assertThat(new Cli(home.resolve("bin/lockstep"), folder)
                        .with("LOCKSTEP_CACHE", "/dev/null/none")
                        .run("implementations", "--json")
                        .exited(0)
                        .json()
                        .findParents("usable"))
                .filteredOn(entry -> !entry.get("usable").asBoolean())
                .singleElement()
                .asString()
                .contains("dl4j", "UnsatisfiedLinkError");
    }
}
