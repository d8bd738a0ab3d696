package dev.lockstep.app.run;

import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.SpecFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A spec as a user names it.
 *
 * @param overrides each {@code key=value}
 * @param plugins whose implementations join those that the spec names
 */
public record SpecSource(Path file, List<String> overrides, List<Path> plugins) {
    public SpecSource {
        overrides = List.copyOf(overrides);
        plugins =
                plugins.stream().map(path -> path.toAbsolutePath().normalize()).toList();
    }

    public static SpecSource of(Path file, String... overrides) {
        return new SpecSource(file, List.of(overrides), List.of());
    }

    /** The spec, and every file that it or the command line names. */
    public List<Path> inputs() {
        List<Path> inputs = new ArrayList<>(plugins);
        inputs.add(file);
        // A spec that comes through a pipe can be read only once.
        if (Files.isRegularFile(file)) {
            inputs.addAll(SpecFile.load(file, overrides, Purpose.RUN).files());
        }
        return inputs;
    }

    public SpecSource withPlugin(Path plugin) {
        List<Path> more = new ArrayList<>(plugins);
        more.add(plugin);
        return new SpecSource(file, overrides, more);
    }
}
