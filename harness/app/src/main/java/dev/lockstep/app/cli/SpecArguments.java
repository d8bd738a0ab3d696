package dev.lockstep.app.cli;

import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that takes a spec. */
final class SpecArguments {
    @Parameters(index = "0", paramLabel = "SPEC", description = "A YAML or JSON spec.")
    private Path file = Path.of("");

    @Parameters(index = "1..*", paramLabel = "key=value", description = "Replace a key of the spec, as in lr=0.05.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--plugin",
            paramLabel = "PATH",
            order = 80,
            description = "Add the implementation in a jar, class folder, .java file or program. This runs its code.")
    private List<Path> plugins = new ArrayList<>();

    SpecSource source() {
        return new SpecSource(file, overrides, plugins);
    }

    /** Also says what was done to the data. */
    Plan plan(Purpose purpose) {
        Plan plan = Plan.load(source(), purpose);
        plan.data().info().notes().forEach(Terminal::message);
        return plan;
    }
}
