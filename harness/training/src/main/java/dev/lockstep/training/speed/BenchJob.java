package dev.lockstep.training.speed;

import dev.lockstep.training.Platform;
import dev.lockstep.training.Recipe;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a JMH benchmark trains, and on which implementation. JMH starts its own forks, so this goes to them through a
 * temporary folder, and the {@link Platform} that they ran on comes back the same way.
 *
 * @param externalCommand a program that speaks the external protocol, or empty for a Java implementation
 */
public record BenchJob(
        String implementation, List<String> externalCommand, String dataFile, Recipe recipe, long seed, int threads)
        implements Serializable {

    public static <T> T read(Path folder, Class<T> type) throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(folder.resolve(type.getSimpleName())))) {
            return type.cast(in.readObject());
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    public static void write(Path folder, Serializable value) throws IOException {
        Path file = folder.resolve(value.getClass().getSimpleName());
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(value);
        }
    }
}
