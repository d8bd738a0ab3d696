package dev.lockstep.app.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.api.Implementation;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Version;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles a plug-in that is one {@code .java} file, once for each content and Java version. */
final class SourceFile {
    private static final int ERRORS_SHOWN = 10;

    private SourceFile() {}

    /** Returns a class folder in the user's cache. */
    static Path compile(Path file) throws IOException {
        // javac refuses the byte-order mark that some editors write.
        String source = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
        if (source.contains("\0")) {
            throw new BadInput(file + ": this is not UTF-8 text. Save it as UTF-8.");
        }
        Path folder = Plugins.cacheFolder(
                String.join("\n", Version.CURRENT, Runtime.version().toString(), "" + file.getFileName(), source));
        if (!Files.isDirectory(folder) || !ServiceFile.isIn(folder)) {
            classes(file, source)
                    .forEach((name, bytes) -> AtomicFile.writePrivate(
                            folder.resolve(name.replace('.', '/') + ".class"),
                            temporary -> Files.write(temporary, bytes.toByteArray())));
            // Written last, so it also says that the folder is complete.
            ServiceFile.write(folder, ServiceFile.contentFor(folder, file));
        }
        return folder;
    }

    private static Map<String, ByteArrayOutputStream> classes(Path file, String source) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadInput(file + ": this Java has no compiler. Set JAVA_HOME to a JDK, or name a jar.");
        }
        List<String> options = List.of("-g", "-proc:none", "--add-modules=jdk.incubator.vector", "-cp", apiJar());
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (InMemory output = new InMemory(compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8))) {
            if (!compiler.getTask(null, output, diagnostics, options, null, List.of(new Text(file, source)))
                    .call()) {
                throw new BadInput(diagnostics.getDiagnostics().stream()
                        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                        .limit(ERRORS_SHOWN)
                        .map(error -> file + ":" + error.getLineNumber() + ": " + error.getMessage(Locale.ROOT))
                        .toList());
            }
            if (output.classes.isEmpty()) {
                throw new BadInput(file + ": the file declares no class.");
            }
            return output.classes;
        }
    }

    private static String apiJar() {
        String location = Implementation.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        return Path.of(URI.create(location)).toString();
    }

    private static final class Text extends SimpleJavaFileObject {
        private final String source;

        Text(Path file, String source) {
            super(file.toUri(), Kind.SOURCE);
            this.source = source;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
        }

        /** As with {@code java File.java}, the public class need not have the file's name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

        InMemory(JavaFileManager standard) {
            super(standard);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(className, _ -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
