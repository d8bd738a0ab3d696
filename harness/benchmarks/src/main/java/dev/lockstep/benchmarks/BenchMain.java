package dev.lockstep.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Takes JMH's own arguments, and leaves {@code scores.json} or {@code failure} in the job's folder. It is started with
 * an implementation's class path, options and environment, which JMH hands on to its forks.
 */
public final class BenchMain {
    private BenchMain() {}

    public static void main(String[] args) throws CommandLineOptionException, IOException {
        Thread watch = new Thread(BenchMain::endWithParent, "parent");
        watch.setDaemon(true);
        watch.start();
        Path folder = Path.of(System.getProperty(Workload.FOLDER));
        try {
            new Runner(new OptionsBuilder()
                            .parent(new CommandLineOptions(args))
                            .mode(Mode.AverageTime)
                            .timeUnit(TimeUnit.NANOSECONDS)
                            .addProfiler(GCProfiler.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .resultFormat(ResultFormatType.JSON)
                            .result(folder.resolve("scores.json").toString())
                            .build())
                    .run();
        } catch (RunnerException e) {
            Files.writeString(folder.resolve("failure"), reason(e));
        }
    }

    /** JMH wraps what a benchmark threw, and keeps it among the suppressed. */
    private static String reason(Throwable failure) {
        if (failure.getSuppressed().length > 0) {
            return reason(failure.getSuppressed()[0]);
        }
        if (failure.getCause() != null) {
            return reason(failure.getCause());
        }
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }

    /** Standard input ends when the parent is done or dead. */
    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            System.exit(1);
        }
    }
}
