package dev.lockstep.app.plugin;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Sha256;
import dev.lockstep.training.external.ExternalFailure;
import dev.lockstep.training.external.ExternalImplementation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Turns a path that a spec or {@code --plugin} names into something that can be started. */
public final class Plugins {
    private Plugins() {}

    public static Plugin resolve(Path named) {
        Path path = named.toAbsolutePath();
        if (!Files.exists(path)) {
            throw new BadInput(named + ": there is no such plug-in. Build it first, or correct the path.");
        }
        String file = String.valueOf(path.getFileName());
        int dot = file.lastIndexOf('.');
        String stem = dot > 0 ? file.substring(0, dot) : file;
        try {
            if (Files.isDirectory(path)) {
                return compiled(path);
            }
            return switch (file.substring(stem.length()).toLowerCase(Locale.ROOT)) {
                case ".jar" -> compiled(path);
                case ".java" -> new Plugin.Java(List.of(SourceFile.compile(path)));
                case ".py" -> new Plugin.Command(stem, List.of(python(), path.toString()));
                default -> program(stem, path);
            };
        } catch (IOException e) {
            throw new BadInput(named + ": cannot read the plug-in: " + e.getMessage(), e);
        }
    }

    /** Starts a program once, so that a missing interpreter or library is bad input and stops a command before it trains. */
    public static void requireStartable(String name, List<String> command) {
        try (ExternalImplementation program = new ExternalImplementation(name, command)) {
            program.library();
        } catch (ExternalFailure e) {
            throw new BadInput(name + " cannot be used: " + e.getMessage(), e);
        }
    }

    private static Plugin compiled(Path classes) throws IOException {
        if (ServiceFile.isIn(classes)) {
            return new Plugin.Java(List.of(classes));
        }
        String providers = ServiceFile.contentFor(classes, classes);
        Path generated = cacheFolder(providers);
        ServiceFile.write(generated, providers);
        return new Plugin.Java(List.of(classes, generated));
    }

    private static Plugin program(String name, Path file) {
        if (!Files.isExecutable(file)) {
            throw new BadInput(
                    file + ": a plug-in is a jar, a folder of classes, a .java or .py file, or an executable."
                            + " If this is a program, allow it to run with chmod +x.");
        }
        return new Plugin.Command(name, List.of(file.toString()));
    }

    private static String python() {
        String chosen = System.getenv("LOCKSTEP_PYTHON");
        return chosen == null || chosen.isBlank() ? "python3" : chosen;
    }

    /** Returns a folder in the user's cache that is named after the hash of this text. */
    static Path cacheFolder(String key) {
        String name = Sha256.hex(key.getBytes(StandardCharsets.UTF_8)).substring(0, 32);
        return Folders.cache().toAbsolutePath().resolve("plugins").resolve(name);
    }
}
