package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTemplateIT {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void theGeneratedProjectBuildsAndPassesFromTheArchiveAlone() throws IOException, URISyntaxException {
        Path unpacked = Files.createDirectory(folder.resolve("un packed"));
        new Cli(Path.of("tar"), unpacked)
                .run("-xzf", Folders.home() + ".tar.gz", "--strip-components=1")
                .exited(0);
        Path launcher = unpacked.resolve("bin/lockstep");
        new Cli(launcher, folder).run("init", "--implementation", "my net").exited(0);
        Path project = folder.resolve("my net");
        Path repository = repositoryWithoutLockstep();

        String build = new Cli(Path.of("mvn"), project)
                .run("-B", "--offline", "-Dmaven.repo.local=" + repository, "package")
                .exited(0)
                .out();
        String check =
                new Cli(launcher, project).run("check", "check.yaml").exited(0).out();

        assertThat(build).containsPattern("Tests run: \\d\\d+, Failures: 0").doesNotContain("[WARNING]");
        try (Stream<Path> groups = Files.list(repository)) {
            // Unlinked here, as JUnit would log a warning for each.
            groups.filter(Files::isSymbolicLink).forEach(link -> link.toFile().delete());
        }
        // The build has added only its copy of the project's own sdk folder.
        assertThat(repository.toFile().list()).containsExactly("dev");
        assertThat(check).containsPattern("my-network.*passed");
        Files.writeString(project.resolve("README.md"), "mine");
        new Cli(launcher, folder).run("init", "--implementation", "my net").exited(2);
        assertThat(project.resolve("README.md")).hasContent("mine");
    }

    /** Links to all of this build's own repository but Lockstep's group, so that nothing is downloaded. */
    private Path repositoryWithoutLockstep() throws IOException, URISyntaxException {
        Path group = Path.of(
                Test.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        while (!group.endsWith("org")) {
            group = group.getParent();
        }
        Path repository = Files.createDirectory(folder.resolve("repository"));
        try (Stream<Path> groups = Files.list(group.getParent())) {
            for (Path other : groups.filter(path -> !path.endsWith("dev")).toList()) {
                Files.createSymbolicLink(repository.resolve(other.getFileName()), other);
            }
        }
        return repository;
    }
}
