package dev.lockstep.app.plugin;

import java.nio.file.Path;
import java.util.List;

public sealed interface Plugin {
    record Java(List<Path> classPath) implements Plugin {}

    record Command(String name, List<String> command) implements Plugin {}
}
