package dev.lockstep.app.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A Maven project that starts as a copy of the example plug-in and carries the jars that it needs. */
public final class ProjectTemplate {
    /** What to run in the project's folder. */
    public static final String NEXT_STEPS = "mvn package && lockstep check check.yaml";

    private static final Map<String, String> RESOURCES = Map.of(
            "pom.xml", "pom.xml",
            "check.yaml", "check.yaml",
            "README.md", "README.md",
            ".gitignore", "gitignore",
            "src/test/java/mynetwork/MyNetworkTest.java", "MyNetworkTest.java.txt");

    private ProjectTemplate() {}

    /** Writes nothing if any of the project's files is there already. */
    public static void write(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInput(folder + " is a file. Name a new folder for the project.");
        }
        Map<String, byte[]> files = files();
        List<String> taken = files.keySet().stream()
                .filter(name -> Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (!taken.isEmpty()) {
            throw new BadInput(folder.resolve(taken.get(0)) + " exists already. Name a new folder for the project.");
        }
        files.forEach((name, content) ->
                AtomicFile.write(folder.resolve(name), temporary -> Files.write(temporary, content)));
    }

    private static Map<String, byte[]> files() {
        Map<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> sdk = Files.list(Folders.home().resolve("lib/sdk"))) {
            for (Path jar : sdk.toList()) {
                files.put("sdk/" + jar.getFileName(), Files.readAllBytes(jar));
            }
            RESOURCES.forEach((name, resource) ->
                    files.put(name, Resources.bytes(ProjectTemplate.class, "template/" + resource)));
            String network = Files.readString(Folders.home().resolve("experiments/PlainLoops.java"))
                    .replace("dev.lockstep.example", "mynetwork")
                    .replace("PlainLoops", "MyNetwork")
                    .replace("plain-loops", "my-network");
            files.put("src/main/java/mynetwork/MyNetwork.java", network.getBytes(UTF_8));
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException("Lockstep's installation is incomplete. Unpack or build it again.", e);
        }
    }
}
