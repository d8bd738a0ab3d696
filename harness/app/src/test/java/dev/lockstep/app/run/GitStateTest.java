package dev.lockstep.app.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class GitStateTest {
    @TempDir
    Path folder;

    private String git(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "-c", "user.name=test", "-c", "user.email=test@invalid"));
        command.addAll(List.of(arguments));
        Process git = new ProcessBuilder(command).directory(folder.toFile()).start();
        return new String(git.getInputStream().readAllBytes(), UTF_8).strip();
    }

    @Test
    void onlyTrackedFilesMakeARepositoryDirty() throws IOException {
        assertThat(GitState.in(folder)).isEqualTo(new GitState(null, false));
        git("init");
        Files.writeString(folder.resolve("spec.yaml"), "lr: 0.1");
        git("add", ".");
        assertThat(GitState.in(folder)).isEqualTo(new GitState(null, false));

        git("commit", "--no-gpg-sign", "-m", "Add a spec");
        String commit = git("rev-parse", "HEAD");
        Files.writeString(folder.resolve("report.html"), "");
        assertThat(GitState.in(folder)).isEqualTo(new GitState(commit, false));

        Files.writeString(folder.resolve("spec.yaml"), "lr: 0.25");
        assertThat(GitState.in(folder)).isEqualTo(new GitState(commit, true));
    }
}
