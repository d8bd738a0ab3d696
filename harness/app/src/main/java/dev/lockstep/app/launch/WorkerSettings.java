package dev.lockstep.app.launch;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * An implementation's {@code worker.properties}: {@code jvm.options}, and
 * {@code env.NAME}, in whose value {@code {threads}} stands for the thread count.
 */
record WorkerSettings(List<String> jvmOptions, Map<String, String> environment) {
    static final WorkerSettings NONE = new WorkerSettings(List.of(), Map.of());
    private static final String OPTIONS = "jvm.options";
    private static final String ENVIRONMENT = "env.";

    static WorkerSettings read(Path file) {
        if (!Files.exists(file)) {
            return NONE;
        }
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
        List<String> options = words(properties.getProperty(OPTIONS, ""));
        Map<String, String> environment = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            if (key.startsWith(ENVIRONMENT)) {
                environment.put(key.substring(ENVIRONMENT.length()), properties.getProperty(key));
            }
        }
        return new WorkerSettings(options, environment);
    }

    static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }

    Map<String, String> environmentFor(int threads) {
        Map<String, String> filled = new TreeMap<>(environment);
        filled.replaceAll((name, value) -> value.replace("{threads}", Integer.toString(threads)));
        return filled;
    }
}
