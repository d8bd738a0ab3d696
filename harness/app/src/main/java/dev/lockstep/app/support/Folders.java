package dev.lockstep.app.support;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Where Lockstep finds its own files. */
public final class Folders {
    private Folders() {}

    /** The installation: the folder that holds {@code bin}, and this code as {@code lib/app/lockstep.jar}. */
    public static Path home() {
        String named = System.getProperty("lockstep.home");
        if (named != null) {
            return Path.of(named);
        }
        URL jar = Folders.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(jar.toString())).resolve("../../..").normalize();
    }

    /** The user's cache of things that can be made again: downloads, prepared data, class archives. */
    public static Path cache() {
        String named = System.getProperty("lockstep.cache", System.getenv("LOCKSTEP_CACHE"));
        if (named != null) {
            return Path.of(named);
        }
        String base = System.getenv("XDG_CACHE_HOME");
        return base == null || base.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache", "lockstep")
                : Path.of(base, "lockstep");
    }

    /** Use this only for a temporary folder of Lockstep's own making. */
    public static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
