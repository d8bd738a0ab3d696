package dev.lockstep.app.plugin;

import dev.lockstep.api.Implementation;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The list of implementations that {@link java.util.ServiceLoader} reads, made for classes that come without one. */
final class ServiceFile {
    private static final String ENTRY = "META-INF/services/" + Implementation.class.getName();
    private static final String CLASS = ".class";

    private ServiceFile() {}

    static boolean isIn(Path jarOrFolder) throws IOException {
        if (Files.isDirectory(jarOrFolder)) {
            return Files.exists(jarOrFolder.resolve(ENTRY));
        }
        try (ZipFile jar = new ZipFile(jarOrFolder.toFile())) {
            return jar.getEntry(ENTRY) != null;
        }
    }

    static void write(Path folder, String content) {
        AtomicFile.writeString(folder.resolve(ENTRY), content);
    }

    /**
     * Names every implementation among the classes, which are loaded but not initialised.
     *
     * @param origin what the user named, for messages
     */
    static String contentFor(Path jarOrFolder, Path origin) throws IOException {
        List<String> found = new ArrayList<>();
        String obstacle = "";
        URL[] classPath = {jarOrFolder.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classPath, Implementation.class.getClassLoader())) {
            for (String name : classNames(jarOrFolder)) {
                try {
                    if (isProvider(loader.loadClass(name), origin)) {
                        found.add(name);
                    }
                } catch (UnsupportedClassVersionError e) {
                    obstacle = " Its classes need a Java newer than "
                            + Runtime.version().feature() + ": set JAVA_HOME, or compile with --release 25.";
                } catch (ClassNotFoundException | LinkageError | SecurityException e) {
                    // A library's optional classes often cannot load, so this matters only if nothing is found.
                    obstacle = " " + name + " does not load (" + e.getMessage() + "). A folder must be the root of the"
                            + " packages, such as target/classes, and a jar must bring its libraries.";
                }
            }
        }
        if (found.isEmpty()) {
            throw new BadInput(
                    origin + ": no compiled class here implements " + Implementation.class.getName() + "." + obstacle);
        }
        return String.join("\n", found) + "\n";
    }

    private static boolean isProvider(Class<?> type, Path origin) {
        if (!Implementation.class.isAssignableFrom(type)
                || Modifier.isAbstract(type.getModifiers())
                || type.isAnonymousClass()) {
            return false;
        }
        if (!Modifier.isPublic(type.getModifiers())) {
            throw new BadInput(origin + ": make " + type.getName() + " public, so that Lockstep can create it.");
        }
        return true;
    }

    private static List<String> classNames(Path jarOrFolder) throws IOException {
        if (Files.isDirectory(jarOrFolder)) {
            try (Stream<Path> files = Files.walk(jarOrFolder, FileVisitOption.FOLLOW_LINKS)) {
                return classNames(files.map(file -> jarOrFolder.relativize(file).toString()));
            }
        }
        try (ZipFile jar = new ZipFile(jarOrFolder.toFile())) {
            return classNames(jar.stream().map(ZipEntry::getName));
        }
    }

    private static List<String> classNames(Stream<String> files) {
        return files.filter(file -> file.endsWith(CLASS))
                .map(file -> file.substring(0, file.length() - CLASS.length()).replace('/', '.'))
                .sorted()
                .toList();
    }
}
