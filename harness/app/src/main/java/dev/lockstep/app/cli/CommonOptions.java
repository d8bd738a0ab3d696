package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Outputs;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, so that a script can pass one set to all. */
final class CommonOptions {
    private static final int MOST_THREADS = 1024;

    @Option(names = "--store", paramLabel = "DIR", order = 90, description = "The store (default: .lockstep).")
    Path store = Path.of(".lockstep");

    @Option(names = "--reports", paramLabel = "DIR", order = 91, description = "Where reports go (default: reports).")
    Path reports = Path.of("reports");

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 92,
            description = "Threads for each training (default: every core).")
    private @Nullable Integer threads;

    @Option(names = "--json", order = 93, description = "Print the result as JSON.")
    boolean json;

    Lockstep lockstep() {
        Lockstep lockstep = Lockstep.open(store).watcher(new TerminalWatcher());
        return threads == null ? lockstep : lockstep.threads(threads());
    }

    /** Where the command's outputs are checked, before it does any work. */
    Outputs outputs(List<Path> inputs) {
        return new Outputs(store, inputs);
    }

    /** As {@link #outputs}, for a command that also writes a report. */
    Outputs checkReports(List<Path> inputs) {
        return Reports.check(outputs(inputs), reports);
    }

    /** For a command whose other outputs all get new names, so that none can be an input. */
    Outputs checkReports() {
        return checkReports(List.of());
    }

    int threads() {
        return threadsOr(Runtime.getRuntime().availableProcessors());
    }

    int threadsOr(int unlessGiven) {
        if (threads == null) {
            return unlessGiven;
        }
        if (threads < 1 || threads > MOST_THREADS) {
            throw new BadInput("--threads takes a number from 1 to " + MOST_THREADS + ", not " + threads + ".");
        }
        return threads;
    }
}
