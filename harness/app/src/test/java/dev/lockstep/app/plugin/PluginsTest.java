package dev.lockstep.app.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.Implementation;
import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    private static final String CACHE = "lockstep.cache";
    private static final String SOURCE = """
            package my.own;
            import dev.lockstep.api.*;
            public class Net implements Implementation {
                public String name() { return "né"; }
                public String library() { return "" + jdk.incubator.vector.FloatVector.SPECIES_PREFERRED; }
                public Trainer open(Setup setup) { return null; }
            }
            """;

    @TempDir
    Path folder;

    private String usersCache;

    @BeforeEach
    void useAnEmptyCache() {
        usersCache = System.setProperty(CACHE, folder.resolve("cache").toString());
    }

    @AfterEach
    void restoreTheCache() {
        System.getProperties().compute(CACHE, (key, value) -> usersCache);
    }

    @Test
    void aSourceFileAsEditorsSaveItIsCompiledOnceForEachContent() throws IOException {
        Path file = write("my net (1).JAVA", "\uFEFF" + SOURCE.replace("\n", "\r\n"));
        assertThat(namesIn(file)).containsExactly("né");

        Path compiled = classPath(file).get(0).resolve("my/own/Net.class");
        Files.setLastModifiedTime(compiled, FileTime.fromMillis(0));
        Plugins.resolve(file);
        assertThat(Files.getLastModifiedTime(compiled).toMillis()).isZero();

        Files.writeString(file, SOURCE.replace("né", "edited"));
        assertThat(namesIn(file)).containsExactly("edited");
    }

    @Test
    void foldersAndJarsNeedNoServiceFile() throws IOException {
        Path classes = classPath(write("Net.java", SOURCE)).get(0);
        Path listed = jar("listed.jar", classes);
        Files.delete(classes.resolve("META-INF/services/" + Implementation.class.getName()));

        assertThat(classPath(listed)).containsExactly(listed);
        for (Path plugin : List.of(listed, classes, jar("bare.jar", classes))) {
            assertThat(namesIn(plugin)).containsExactly("né");
        }
        assertRefused(classes.resolve("my"), "root of the packages");
    }

    @Test
    void scriptsAreNamedAfterTheirFiles() throws IOException {
        Path python = write("numpy-net.py", "");
        Path program = write("rust.v2.sh", "");
        assertThat(program.toFile().setExecutable(true)).isTrue();

        assertThat(Plugins.resolve(program)).isEqualTo(new Plugin.Command("rust.v2", List.of(program.toString())));
        assertThat(Plugins.resolve(python)).isInstanceOfSatisfying(Plugin.Command.class, command -> {
            assertThat(command.name()).isEqualTo("numpy-net");
            assertThat(command.command()).hasSize(2).endsWith(python.toString());
        });
    }

    @Test
    void eachMistakeNamesTheFileAndTheCause() throws IOException {
        assertRefused(folder.resolve("absent.jar"), "no such plug-in");
        assertRefused(write("Typo.java", SOURCE.replace("null", "nul")), "Typo.java:6: cannot find symbol");
        assertRefused(write("Hidden.java", SOURCE.replace("public class", "class")), "make my.own.Net public");
        assertRefused(write("Other.java", "class Other {}"), "implements dev.lockstep.api.Implementation");
        assertRefused(write("Empty.java", ""), "declares no class");
        assertRefused(Files.writeString(folder.resolve("Wide.java"), SOURCE, StandardCharsets.UTF_16), "as UTF-8");
        assertRefused(write("broken.jar", "not a zip"), "cannot read");
        assertRefused(write("script.sh", "#!/bin/sh"), "chmod +x");
    }

    private static void assertRefused(Path plugin, String cause) {
        assertThatThrownBy(() -> Plugins.resolve(plugin))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith(plugin.toString())
                .hasMessageContaining(cause);
    }

    private Path write(String file, String text) throws IOException {
        return Files.writeString(folder.resolve(file), text);
    }

    private Path jar(String file, Path classes) {
        Path jar = folder.resolve(file);
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static List<Path> classPath(Path plugin) {
        return ((Plugin.Java) Plugins.resolve(plugin)).classPath();
    }

    private static List<String> namesIn(Path plugin) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath(plugin)) {
            urls.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new))) {
            return ServiceLoader.load(Implementation.class, loader).stream()
                    .filter(provider -> provider.type().getClassLoader().equals(loader))
                    .map(provider -> provider.get().name())
                    .toList();
        }
    }
}
