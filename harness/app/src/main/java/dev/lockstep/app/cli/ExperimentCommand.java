package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** What every command that takes a spec shares: its arguments, Ctrl-C, and printing the result with its report. */
abstract class ExperimentCommand implements Callable<Integer> {
    private static final int SECONDS_TO_WIND_UP = 15;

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

    @Mixin
    final CommonOptions common = new CommonOptions();

    /** Returns the exit status. */
    abstract int execute(Lockstep lockstep, SpecSource spec) throws IOException;

    /** After Ctrl-C the command may store and print what it has. The process still exits with the signal's status. */
    @Override
    public final Integer call() throws IOException {
        CountDownLatch done = new CountDownLatch(1);
        try (Lockstep lockstep = common.lockstep()) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                lockstep.stop();
                try {
                    boolean _ = done.await(SECONDS_TO_WIND_UP, TimeUnit.SECONDS);
                } catch (InterruptedException _) {
                    Thread.currentThread().interrupt();
                }
            }));
            return execute(lockstep, new SpecSource(file, overrides, plugins));
        } finally {
            done.countDown();
        }
    }

    /**
     * Prints the text, which need not wait for the report, then writes the report and names it. With {@code --json} it
     * prints one object in their place: the result's keys, the experiment and the report.
     */
    final void show(Lockstep lockstep, String experimentId, Supplier<String> text, Supplier<Map<String, Object>> json) {
        if (!common.json) {
            Terminal.print(text.get());
        }
        Path report = lockstep.report(lockstep.store().experiment(experimentId), common.reports)
                .toAbsolutePath();
        if (common.json) {
            Map<String, Object> all = new LinkedHashMap<>(Map.of("experiment", experimentId));
            all.putAll(json.get());
            all.put("report", report.toString());
            Terminal.printJson(all);
        } else {
            Terminal.print("Report: " + report);
        }
    }

    /** A record's JSON keys and values, to which a command may add. */
    static Map<String, Object> keysOf(Object result) {
        Map<String, Object> keys = new LinkedHashMap<>();
        Json.MAPPER.<JsonNode>valueToTree(result).forEachEntry(keys::put);
        return keys;
    }
}
