package dev.lockstep.spark;

import dev.lockstep.training.worker.WorkerCommand;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The files that Spark copies once to each executor: the data and each worker's class path or script.
 *
 * @param names the name under which each of the driver's paths was sent
 */
record Shipment(Map<String, WorkerCommand> commands, Map<String, String> names) implements Serializable {
    static Shipment send(JavaSparkContext spark, List<WorkerCommand> commands, Path dataFile) throws IOException {
        Shipment shipment = new Shipment(new HashMap<>(), new HashMap<>());
        List<String> paths = new ArrayList<>(List.of(dataFile.toString()));
        for (WorkerCommand command : commands) {
            shipment.commands.put(command.name(), command);
            paths.addAll(command.classPath());
            command.externalCommand().stream().reduce((word, script) -> script).ifPresent(paths::add);
        }
        // Spark deletes its own folder when it stops.
        Path staging = Files.createDirectory(Path.of(SparkFiles.getRootDirectory(), "outgoing"));
        for (String path : paths.stream().distinct().toList()) {
            // Spark knows a file by its name alone, and reads that as a URI.
            Path source = Path.of(path).toAbsolutePath();
            String name = shipment.names.size() + "-"
                    + String.valueOf(source.getFileName()).replaceAll("[^\\w.-]", "_");
            Path staged = staging.resolve(name);
            if (Files.isDirectory(source)) {
                zip(source, staged);
            } else {
                Files.copy(source, staged);
            }
            spark.addFile(staged.toString());
            shipment.names.put(path, name);
        }
        return shipment;
    }

    /** On an executor: where a path of the driver's has arrived. */
    String arrived(String path) {
        return Path.of(SparkFiles.get(Objects.requireNonNull(names.get(path))))
                .toAbsolutePath()
                .toString();
    }

    /** On an executor: the command with its files' places there. */
    WorkerCommand command(String implementation) {
        WorkerCommand sent = Objects.requireNonNull(commands.get(implementation));
        UnaryOperator<String> here = word -> names.containsKey(word) ? arrived(word) : word;
        return new WorkerCommand(
                sent.name(),
                sent.classPath().stream().map(here).toList(),
                sent.jvmOptions(),
                sent.environment(),
                sent.externalCommand().stream().map(here).toList());
    }

    private static void zip(Path classes, Path jar) throws IOException {
        try (Stream<Path> tree = Files.walk(classes, FileVisitOption.FOLLOW_LINKS);
                OutputStream out = Files.newOutputStream(jar);
                ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                zip.putNextEntry(new ZipEntry(classes.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
    }
}
