package dev.lockstep.training.worker;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How to start a worker for one implementation, on the JVM that this process runs on.
 *
 * @param externalCommand a program that speaks the external protocol, or empty for a Java implementation
 */
public record WorkerCommand(
        String name,
        List<String> classPath,
        List<String> jvmOptions,
        Map<String, String> environment,
        List<String> externalCommand)
        implements Serializable {

    private static final List<String> COMMON_OPTIONS = List.of(
            "-XX:MaxRAMPercentage=75", "-XX:+ExitOnOutOfMemoryError", "-XX:-CreateCoredumpOnCrash", "-XX:-UsePerfData");
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final List<String> OTHER_COLLECTORS =
            List.of("+UseG1GC", "+UseParallelGC", "+UseZGC", "+UseShenandoahGC", "+UseEpsilonGC");

    public WorkerCommand plusOptions(List<String> more) {
        List<String> options = new ArrayList<>(jvmOptions);
        options.addAll(more);
        return new WorkerCommand(name, classPath, options, environment, externalCommand);
    }

    /** The command line up to, but without, a main class. */
    public List<String> jvm() {
        List<String> line = new ArrayList<>();
        line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        if (!hasChosenCollector()) {
            line.add("-XX:+UseSerialGC");
        }
        line.addAll(COMMON_OPTIONS);
        line.addAll(jvmOptions);
        line.add("-cp");
        line.add(String.join(File.pathSeparator, classPath));
        return line;
    }

    /** A JVM refuses to start with two collectors, so the user's choice takes the place of ours. */
    private boolean hasChosenCollector() {
        StringBuilder options = new StringBuilder(jvmOptions.toString());
        for (String variable : OPTION_VARIABLES) {
            options.append(environment.getOrDefault(variable, System.getenv(variable)));
        }
        return OTHER_COLLECTORS.stream().anyMatch(options.toString()::contains);
    }
}
