package dev.lockstep.app.plugin;

import java.nio.file.Path;
import java.util.List;

/** A user's code, ready for a worker to start. */
public sealed interface Plugin {
    /** A class path on which {@link java.util.ServiceLoader} finds the implementations. */
    record Java(List<Path> classPath) implements Plugin {}

    /** A program that speaks the external protocol. The last word of the command is the plug-in's file. */
    record Command(String name, List<String> command) implements Plugin {}
}
