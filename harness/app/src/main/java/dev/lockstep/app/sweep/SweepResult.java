package dev.lockstep.app.sweep;

import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.OwnFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final Pattern BEST_SPEC_TEXT =
            Pattern.compile("(?s)# The sweep's best(?: \\((\\p{XDigit}{8})\\))?: (.*)");

    /** People go on to edit this spec, which its checksum shows. Lockstep 0.1.0 wrote none. */
    public static final OwnFile BEST_SPEC = new OwnFile("the best spec as the sweep wrote it", file -> {
        Matcher text = BEST_SPEC_TEXT.matcher(OwnFile.head(file));
        return text.matches() && (text.group(1) == null || text.group(1).equals(OwnFile.checksum(text.group(2))));
    });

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
        String text = SweepFindings.headline(board) + "\n" + winner.toYaml(folder);
        BEST_SPEC.checkReplaceable(file);
        AtomicFile.writePrivate(
                file,
                temporary ->
                        Files.writeString(temporary, "# The sweep's best (" + OwnFile.checksum(text) + "): " + text));
        return Optional.of(file);
    }
}
