package dev.lockstep.app.bench;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.Platform;
import dev.lockstep.training.speed.BenchJob;
import dev.lockstep.training.worker.WorkerCommand;
import dev.lockstep.training.worker.WorkerFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Runs one JMH benchmark in forks that are set up as the implementation's workers are. */
final class Jmh {
    private static final int EXIT_ON_CTRL_C = 130;
    private static final int MEBIBYTE = 1 << 20;

    private Jmh() {}

    /** @throws WorkerFailure if the implementation fails or the user interrupts */
    static BenchScore measure(WorkerCommand worker, BenchJob job, Operation operation, BenchSettings settings) {
        try {
            Path folder = Files.createTempDirectory("lockstep-bench-");
            try {
                BenchJob.write(folder, job);
                run(worker, folder, arguments(operation, settings));
                JsonNode result =
                        Json.MAPPER.readTree(folder.resolve("scores.json")).get(0);
                return score(job.implementation(), operation, result, BenchJob.read(folder, Platform.class));
            } finally {
                Folders.deleteTree(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run JMH", e);
        }
    }

    private static List<String> arguments(Operation operation, BenchSettings settings) {
        String time = Math.round(settings.seconds() * 1000) + "ms";
        String iterations = Integer.toString(settings.iterations());
        String forks = Integer.toString(settings.forks());
        return List.of(operation.method(), "-f", forks, "-wi", iterations, "-i", iterations, "-w", time, "-r", time);
    }

    private static void run(WorkerCommand worker, Path folder, List<String> arguments) throws IOException {
        List<String> classPath = new ArrayList<>(worker.classPath());
        Installed.list(Folders.home().resolve("lib/bench"), ".jar").forEach(jar -> classPath.add(jar.toString()));
        List<String> line = new WorkerCommand(
                        worker.name(), classPath, worker.jvmOptions(), worker.environment(), List.of())
                // JMH's lock is one file for all the machine's users, and its own temporary files go with the folder.
                .plusOptions(List.of(
                        "-Dlockstep.bench=" + folder,
                        "-Djmh.ignoreLock=true",
                        "-Djava.io.tmpdir=" + folder,
                        "-XX:ErrorFile=" + folder.resolve("crash")))
                .jvm();
        line.add("dev.lockstep.benchmarks.BenchMain");
        line.addAll(arguments);
        Path output = folder.resolve("output");
        ProcessBuilder builder =
                new ProcessBuilder(line).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(worker.environment());
        Process process = builder.start();
        try {
            int status = process.waitFor();
            if (status != 0) {
                String reason = "JMH exited with status " + status + "\n" + Files.readString(output);
                throw new WorkerFailure(reason.strip(), status == EXIT_ON_CTRL_C);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkerFailure("interrupted", true);
        } finally {
            // Ends it, with its forks.
            process.getOutputStream().close();
        }
        if (Files.exists(folder.resolve("failure"))) {
            throw new WorkerFailure(Files.readString(folder.resolve("failure")), false);
        }
    }

    private static BenchScore score(String implementation, Operation operation, JsonNode result, Platform platform) {
        JsonNode time = result.get("primaryMetric");
        List<Double> samples = new ArrayList<>();
        time.get("rawData").forEach(fork -> fork.forEach(sample -> samples.add(number(sample))));
        JsonNode others = result.get("secondaryMetrics");
        return new BenchScore(
                implementation,
                operation,
                number(time.path("score")),
                number(time.path("scoreError")),
                samples,
                number(others.path("gc.alloc.rate.norm").path("score")),
                number(others.path("gc.alloc.rate").path("score")) * MEBIBYTE,
                platform);
    }

    /** JMH writes what it could not work out as the text "NaN", or leaves it out. */
    private static double number(JsonNode node) {
        return node.isNumber() ? node.doubleValue() : Double.NaN;
    }
}
