package dev.lockstep.app.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginCodeTest {
    @TempDir
    Path folder;

    @Test
    void aJarBringsWhatItsManifestNamesAndWhatThatNames() throws IOException {
        Path deep = jar("lib/deep one.jar", "../mine.jar absent.jar");
        Path library = jar("lib/library.jar", "deep%20one.jar");
        Path mine = jar("mine.jar", "lib/library.jar");

        assertThat(PluginCode.ofClasses(List.of(mine))).contains(List.of(mine, library, deep));
    }

    @Test
    void classesThatRunProgramsOrNativeCodeAreUnknown() throws IOException {
        assertThat(classesThat("Runtime.getRuntime().availableProcessors()")).isPresent();
        assertThat(classesThat("System.load(\"/opt/kernels.so\")")).isEmpty();
        assertThat(classesThat("new ProcessBuilder(\"trainer\").start()")).isEmpty();
    }

    @Test
    void anExecutableMayWrapAnything() {
        assertThat(PluginCode.ofProgram(List.of("/bin/sh"))).isEmpty();
    }

    @Test
    @Tag("full")
    void aPythonBuildChangesWithAllThatItReachesAndNothingElse() throws IOException {
        write("mine.py", """
                import os, sys
                here = os.path.dirname(__file__)
                sys.path += [here + "/elsewhere", here + "/site-packages"]
                import early, far
                open(here + "/settings.json").read()
                def train():
                    from package import late
                    import library
                """);
        write("package/late.py", "from . import sibling\nimport later\n");
        List<String> reached = List.of(
                "early.py",
                "elsewhere/far.py",
                "settings.json",
                "package/sibling.py",
                "later.py",
                "site-packages/library/__init__.py",
                "site-packages/library-1.dist-info/RECORD");
        for (String file : reached) {
            write(file, "");
        }
        String before = python().orElseThrow();
        write("unrelated.py", "import subprocess");
        assertThat(python()).contains(before);

        for (String file : reached) {
            write(file, "edited = 1");
            String after = python().orElseThrow();
            assertThat(after).as(file).isNotEqualTo(before);
            before = after;
        }
        for (String unnamed : List.of(
                "import subprocess",
                "from os import execv",
                "def f(name): __import__(name)",
                "def f(): sys.path.append('x')",
                "from importlib import import_module")) {
            write("later.py", unnamed);
            assertThat(python()).as(unnamed).isEmpty();
        }
    }

    private Optional<String> python() {
        return PluginCode.ofProgram(((Plugin.Command) Plugins.resolve(folder.resolve("mine.py"))).command());
    }

    private Optional<List<Path>> classesThat(String statement) throws IOException {
        Path source = write("Mine.java", "class Mine { void run() throws Exception { " + statement + "; } }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        return PluginCode.ofClasses(List.of(folder));
    }

    private Path jar(String name, String classPath) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        Path jar = write(name, "").toRealPath();
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    private Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
