package dev.lockstep.app.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Resources;
import dev.lockstep.app.support.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** A Maven project that starts as a copy of the example plug-in and carries the jars that it needs. */
public final class ProjectTemplate {
    /** What to run in the project's folder. */
    public static final String NEXT_STEPS = "mvn package && lockstep check check.yaml";

    private static final Map<String, String> RESOURCES = Map.of(
            ".mvn/maven.config", "maven.config",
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

    /** Adds the jars as a Maven repository. Their version, which it returns, follows their content, because Maven caches by version. */
    private static String addSdk(Map<String, byte[]> files) throws IOException {
        Map<String, byte[]> jars = new TreeMap<>();
        CRC32 checksum = new CRC32();
        for (String artifact : List.of("lockstep-api", "lockstep-reference", "lockstep-conformance")) {
            byte[] jar = Files.readAllBytes(Folders.home().resolve("lib/sdk/" + artifact + ".jar"));
            jars.put(artifact, jar);
            checksum.update(jar);
        }
        String version = Version.CURRENT + "-" + Long.toHexString(checksum.getValue());
        jars.forEach((artifact, jar) -> {
            String stem = "sdk/dev/lockstep/" + artifact + "/" + version + "/" + artifact + "-" + version;
            files.put(stem + ".jar", jar);
            files.put(
                    stem + ".pom", text("sdk.pom").formatted(artifact, version).getBytes(UTF_8));
        });
        return version;
    }

    private static String text(String resource) {
        return new String(Resources.bytes(ProjectTemplate.class, "template/" + resource), UTF_8);
    }

    private static Map<String, byte[]> files() {
        Map<String, byte[]> files = new TreeMap<>();
        try {
            files.put(
                    "pom.xml",
                    text("pom.xml").replace("SDK_VERSION", addSdk(files)).getBytes(UTF_8));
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
