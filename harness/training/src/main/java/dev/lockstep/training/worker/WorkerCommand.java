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
            "-XX:+UseSerialGC",
            "-XX:MaxRAMPercentage=75",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:-UsePerfData");

    public WorkerCommand plusOptions(List<String> more) {
        List<String> options = new ArrayList<>(jvmOptions);
        options.addAll(more);
        return new WorkerCommand(name, classPath, options, environment, externalCommand);
    }

    /** The command line up to, but without, a main class. */
    public List<String> jvm() {
        List<String> line = new ArrayList<>();
        line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        line.addAll(COMMON_OPTIONS);
        line.addAll(jvmOptions);
        line.add("-cp");
        line.add(String.join(File.pathSeparator, classPath));
        return line;
    }
}
