package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** Runs the built installation's {@code bin/lockstep} in one folder, as a user would. */
final class Cli {
    private static final Duration LIMIT = Duration.ofMinutes(10);
    private final Path launcher;
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();

    Cli(Path folder) {
        this(Folders.home().resolve("bin/lockstep"), folder);
    }

    Cli(Path launcher, Path folder) {
        this.launcher = launcher;
        this.folder = folder;
        // Few tests look at times, and the others need not wait for a warm-up.
        environment.put("LOCKSTEP_WARM_UP", "0");
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("LOCKSTEP_CACHE", Folders.cache().toString());
    }

    /** The path of a file shipped in {@code experiments/}. */
    static String experiment(String file) {
        return Folders.home().resolve("experiments").resolve(file).toString();
    }

    Cli with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Path write(String file, String content) {
        try {
            return Files.writeString(folder.resolve(file), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Result run(String... arguments) {
        return start(arguments).finish();
    }

    Running start(String... arguments) {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        try {
            Path out = Files.createTempFile(folder, ".out", "");
            Path err = Files.createTempFile(folder, ".err", "");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().putAll(environment);
            return new Running(builder.start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The process is the JVM itself, and its children are the workers. */
    record Running(Process process, Path outFile, Path errFile) {
        String errSoFar() {
            return read(errFile);
        }

        /** Waits until standard error has this text. */
        Running awaitMessage(String text) throws InterruptedException {
            long deadline = System.nanoTime() + LIMIT.toNanos();
            while (process.isAlive()
                    && System.nanoTime() < deadline
                    && !errSoFar().contains(text)) {
                Thread.sleep(10);
            }
            assertThat(errSoFar()).contains(text);
            return this;
        }

        Result finish() {
            try {
                assertThat(process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS))
                        .as("ended in time: %s", errSoFar())
                        .isTrue();
                return new Result(process.exitValue(), read(outFile), read(errFile));
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            } finally {
                process.destroyForcibly();
            }
        }

        private static String read(Path file) {
            try {
                return Files.readString(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    record Result(int status, String out, String err) {
        /** Also asserts that no stack trace was printed. */
        Result exited(int expected) {
            assertThat(status).as("exit status after:%n%s%n%s", out, err).isEqualTo(expected);
            assertThat(err).doesNotContain("\tat ");
            return this;
        }

        JsonNode json() {
            return Json.MAPPER.readTree(out);
        }
    }
}
