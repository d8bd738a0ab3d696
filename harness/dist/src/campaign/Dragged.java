package dev.lockstep.campaign;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The implementation from the folder in {@code DRAGGED}, taking longer by the share in {@code DRAG}. */
public final class Dragged implements Implementation {
    private static final Path FOLDER = Path.of(System.getenv("DRAGGED"));
    private static final double DRAG = Double.parseDouble(System.getenv("DRAG"));

    @Override
    public String name() {
        return "dragged";
    }

    @Override
    public String library() {
        return String.valueOf(FOLDER.getFileName());
    }

    @Override
    public Trainer open(Setup setup) {
        return new Slowed(Original.IMPLEMENTATION.open(setup));
    }

    private static final class Original {
        static final Implementation IMPLEMENTATION = load();

        private static Implementation load() {
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(FOLDER, "*.jar")) {
                List<URL> classPath = new ArrayList<>();
                for (Path jar : jars) {
                    classPath.add(jar.toUri().toURL());
                }
                // ND4J looks for its backend through the thread's loader.
                Thread.currentThread().setContextClassLoader(new URLClassLoader(classPath.toArray(URL[]::new)));
                return ServiceLoader.load(Implementation.class).stream()
                        .map(ServiceLoader.Provider::get)
                        .filter(found -> FOLDER.endsWith(found.name()))
                        .findFirst()
                        .orElseThrow();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private record Slowed(Trainer trainer) implements Trainer {
        @Override
        public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
            long start = System.nanoTime();
            trainer.train(rows, batchSize, learningRate, logits);
            long end = start + (long) ((1 + DRAG) * (System.nanoTime() - start));
            while (System.nanoTime() < end) {
                Thread.onSpinWait();
            }
        }

        @Override
        public void predict(int[] rows, float[] logits) {
            trainer.predict(rows, logits);
        }

        @Override
        public float[] parameters() {
            return trainer.parameters();
        }

        @Override
        public void setParameters(float[] parameters) {
            trainer.setParameters(parameters);
        }

        @Override
        public OptimizerState optimizerState() {
            return trainer.optimizerState();
        }

        @Override
        public void setOptimizerState(OptimizerState state) {
            trainer.setOptimizerState(state);
        }

        @Override
        public void close() {
            trainer.close();
        }
    }
}
