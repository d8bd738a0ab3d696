package dev.lockstep.app.run;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of the user's repository.
 *
 * @param commit absent outside a repository, before its first commit, and without git
 * @param dirty a tracked file differs from the commit
 */
public record GitState(@Nullable String commit, boolean dirty) {
    private static final String COMMIT_LINE = "# branch.oid ";

    /** Of the repository that holds this folder, else of the one that holds the working directory. */
    public static GitState of(Path project) {
        GitState state = in(project);
        Path workingDirectory = Path.of("").toAbsolutePath();
        return state.commit() != null || project.equals(workingDirectory) ? state : in(workingDirectory);
    }

    static GitState in(Path folder) {
        List<String> lines = status(folder);
        String commit = lines.stream()
                .filter(line -> line.startsWith(COMMIT_LINE) && !line.endsWith("(initial)"))
                .map(line -> line.substring(COMMIT_LINE.length()))
                .findFirst()
                .orElse(null);
        return new GitState(commit, commit != null && lines.stream().anyMatch(line -> !line.startsWith("#")));
    }

    private static List<String> status(Path folder) {
        ProcessBuilder git = new ProcessBuilder(
                        "git",
                        "--no-optional-locks",
                        "-c",
                        "core.fsmonitor=",
                        "status",
                        "--porcelain=v2",
                        "--branch",
                        "--untracked-files=no")
                .directory(folder.toFile())
                .redirectError(Redirect.DISCARD);
        try {
            return new String(git.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } catch (IOException noGit) {
            return List.of();
        }
    }
}
