package dev.lockstep.app.sweep;

import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.support.AtomicFile;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a sweep ended, and what it found.
 *
 * @param trained how many runs this call trained; the rest were stored
 * @param winner the best configuration as a spec without {@code sweep}; absent if none has a score
 */
public record SweepResult(
        String experimentId,
        Ending ending,
        Leaderboard board,
        int trained,
        @Nullable Spec winner) {
    public enum Ending {
        COMPLETE,
        OUT_OF_TIME,
        INTERRUPTED
    }

    /** Writes the winner, if there is one, as a spec that {@code run} takes. */
    public Optional<Path> writeWinner(Path file) {
        if (winner == null) {
            return Optional.empty();
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        AtomicFile.writeString(
                file, "# The sweep's best: " + SweepFindings.headline(board) + "\n" + winner.toYaml(folder));
        return Optional.of(file);
    }
}
