package dev.lockstep.app.launch;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.Folders;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerCommand;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Class-data sharing for a worker: the first one lists the classes that it loads, and later ones map them. */
final class ClassArchive {
    /** The launcher deletes old files with this suffix, and no others. */
    private static final String SUFFIX = ".lockstep.jsa";

    private ClassArchive() {}

    /** Starts from the archive if there is one; otherwise makes it once this worker has done its work and exited. */
    static Worker startWorker(WorkerCommand command) {
        Path archive = Folders.cache().resolve("classes").resolve(command.name() + "-" + key(command) + SUFFIX);
        if (Files.exists(archive)) {
            return new Worker(command.plusOptions(List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:cds=off")));
        }
        try {
            Path classList = Files.createTempFile("lockstep-", ".classlist");
            classList.toFile().deleteOnExit();
            return new Worker(
                    command.plusOptions(List.of("-XX:DumpLoadedClassList=" + classList)),
                    () -> dump(command, classList, archive));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write a temporary file", e);
        }
    }

    /** A JVM accepts only an archive of its own making, from jars that have not changed since. */
    private static String key(WorkerCommand command) {
        BuildHash key = new BuildHash().text(Runtime.version().toString()).text(String.join(" ", command.jvm()));
        for (String jar : command.classPath()) {
            File file = new File(jar);
            key.text(file.length() + " " + file.lastModified());
        }
        return key.hex();
    }

    private static void dump(WorkerCommand command, Path classList, Path archive) {
        if (Files.exists(archive)) {
            return;
        }
        AtomicFile.write(archive, temporary -> {
            List<String> options = List.of(
                    "-Xshare:dump", "-XX:SharedClassListFile=" + classList, "-XX:SharedArchiveFile=" + temporary);
            Process dump = new ProcessBuilder(command.plusOptions(options).jvm())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            try {
                if (dump.waitFor() != 0) {
                    // A JVM that cannot make one ignores the empty file left in its place.
                    Files.deleteIfExists(temporary);
                    Files.createFile(temporary);
                }
            } catch (InterruptedException e) {
                dump.destroyForcibly();
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        });
    }
}
