package dev.lockstep.app.plugin;

import java.nio.file.Path;
import java.util.List;

public final class Plugins {
    private Plugins() {}

    public static Plugin resolve(Path path) {
        return new Plugin.Java(List.of(path));
    }
}
