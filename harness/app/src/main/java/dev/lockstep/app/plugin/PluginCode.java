package dev.lockstep.app.plugin;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.Resources;
import dev.lockstep.training.external.ExternalFailure;
import dev.lockstep.training.external.ExternalImplementation;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds all the code that a plug-in runs. Each answer is absent where that cannot be known. */
public final class PluginCode {
    private static final Pattern RUNS_OTHER_CODE = Pattern.compile(
            "java/lang/(ProcessBuilder\\.start.*|Runtime\\.exec|(System|Runtime)\\.load(Library)?|foreign/SymbolLookup\\.libraryLookup)|java/net/URLClassLoader\\..*");

    private PluginCode() {}

    /** A hash of a Python program's modules and libraries. Any other program may be a wrapper around anything. */
    public static Optional<String> ofProgram(List<String> command) {
        if (command.size() == 1) {
            return Optional.empty();
        }
        List<String> probe = List.of(command.getFirst(), identityScript().toString(), command.getLast());
        try (ExternalImplementation program = new ExternalImplementation("", probe)) {
            return Optional.of(program.library()).filter(hash -> !hash.isEmpty());
        } catch (ExternalFailure e) {
            return Optional.empty();
        }
    }

    /** The class path with all that its jars' manifests add to it. */
    public static Optional<List<Path>> ofClasses(List<Path> classPath) {
        List<Path> all = new ArrayList<>(classPath);
        try {
            for (int next = 0; next < all.size(); next++) {
                Path entry = all.get(next);
                if (Files.isDirectory(entry)) {
                    if (runsOtherCode(entry)) {
                        return Optional.empty();
                    }
                    continue;
                }
                try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                    if (runsOtherCode(jar.getPath("/"))) {
                        return Optional.empty();
                    }
                }
                manifestClassPath(entry)
                        .filter(path -> Files.exists(path) && !all.contains(path))
                        .forEachOrdered(all::add);
            }
            return Optional.of(all);
        } catch (IOException | IllegalArgumentException | ProviderNotFoundException unreadable) {
            return Optional.empty();
        }
    }

    private static Stream<Path> manifestClassPath(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            String entries =
                    manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            URI base = jar.toRealPath().toUri();
            return entries == null || entries.isBlank()
                    ? Stream.empty()
                    : Stream.of(entries.strip().split("\\s+")).map(entry -> Path.of(base.resolve(entry)));
        }
    }

    /** Whether a class starts a program, or loads native code or classes from elsewhere. */
    private static boolean runsOtherCode(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file :
                    tree.filter(path -> path.toString().endsWith(".class")).toList()) {
                for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                    if (entry instanceof MemberRefEntry member
                            && RUNS_OTHER_CODE
                                    .matcher(member.owner().asInternalName() + "."
                                            + member.name().stringValue())
                                    .matches()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** The script gets a folder of its own, because Python imports from beside the script that it runs. */
    private static Path identityScript() {
        String source = Resources.text(PluginCode.class, "build_identity.py");
        Path script = Plugins.cacheFolder(source).resolve("build_identity.py");
        if (!Files.exists(script)) {
            AtomicFile.writeString(script, source);
        }
        return script;
    }
}
