package dev.lockstep.app.launch;

import dev.lockstep.app.plugin.PluginCode;
import dev.lockstep.app.plugin.Plugins;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An implementation that can be started: one that ships with Lockstep, or a plug-in. */
public final class Installed {
    private static final String USER_OPTIONS = "LOCKSTEP_WORKER_OPTS";
    private static final String UNKNOWN = "-unknown";

    private final String name;
    private final boolean builtIn;
    private final List<Path> ownClassPath;
    private final List<String> externalCommand;
    private final WorkerSettings settings;
    private @Nullable String buildHash;

    Installed(
            String name,
            boolean builtIn,
            List<Path> ownClassPath,
            List<String> externalCommand,
            WorkerSettings settings) {
        this.name = name;
        this.builtIn = builtIn;
        this.ownClassPath = ownClassPath;
        this.externalCommand = externalCommand;
        this.settings = settings;
    }

    public String name() {
        return name;
    }

    public boolean isBuiltIn() {
        return builtIn;
    }

    public void requireStartable() {
        if (!externalCommand.isEmpty()) {
            Plugins.requireStartable(name, externalCommand);
        }
    }

    /** Starts a worker for jobs of this many threads, and does not wait for it. */
    public Worker start(int threads, String... jvmOptions) {
        WorkerCommand command = command(threads).plusOptions(List.of(jvmOptions));
        return builtIn ? ClassArchive.startWorker(command) : new Worker(command);
    }

    /** Its class path is the harness's jars, then the implementation's own. */
    public WorkerCommand command(int threads) {
        List<String> options = new ArrayList<>(settings.jvmOptions());
        options.addAll(WorkerSettings.words(System.getenv().getOrDefault(USER_OPTIONS, "")));
        return new WorkerCommand(
                name,
                classPath().stream().map(Path::toString).toList(),
                options,
                settings.environmentFor(threads),
                externalCommand);
    }

    /**
     * Changes when the implementation's code, the training loop or a library's version does. Where Lockstep cannot know
     * all of that code, it equals no other command's. The first call reads files, and may start the program.
     */
    public synchronized String buildHash() {
        if (buildHash == null) {
            buildHash = hashOfCode().orElseGet(Installed::unknownBuild);
        }
        return buildHash;
    }

    public static boolean isKnownBuild(String buildHash) {
        return !buildHash.endsWith(UNKNOWN);
    }

    /** For a cluster, where a program meets each machine's own interpreter and libraries. */
    public Installed onOtherMachines() {
        Installed there = new Installed(name, builtIn, ownClassPath, externalCommand, settings);
        there.buildHash = externalCommand.isEmpty() ? buildHash() : unknownBuild();
        return there;
    }

    private static String unknownBuild() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + UNKNOWN;
    }

    private Optional<String> hashOfCode() {
        BuildHash hash = new BuildHash();
        for (Path jar : builtIn ? classPath() : workerJars()) {
            // A released library's name has its version in it.
            String file = String.valueOf(jar.getFileName());
            if (file.startsWith("lockstep-")) {
                hash.content(jar);
            } else {
                hash.text(file);
            }
        }
        if (!externalCommand.isEmpty()) {
            return PluginCode.ofProgram(externalCommand)
                    .map(code -> hash.text(code).hex());
        }
        return PluginCode.ofClasses(builtIn ? List.of() : ownClassPath).map(entries -> {
            entries.forEach(hash::content);
            return hash.hex();
        });
    }

    private static List<Path> workerJars() {
        return list(Folders.home().resolve("lib/worker"), ".jar");
    }

    private List<Path> classPath() {
        List<Path> classPath = new ArrayList<>(workerJars());
        classPath.addAll(ownClassPath);
        return classPath;
    }

    /** The entries of one of the installation's folders whose names end so, in order. */
    public static List<Path> list(Path folder, String ending) {
        try (Stream<Path> entries = Files.list(folder.toAbsolutePath())) {
            return entries.filter(entry -> entry.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInput("Lockstep's installation lacks " + folder + ". Unpack or build it again.", e);
        }
    }
}
