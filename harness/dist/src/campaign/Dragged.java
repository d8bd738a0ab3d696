package dev.lockstep.campaign;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** The scratch implementation from the jar in {@code SCRATCH_JAR}, taking longer by the share in {@code DRAG}. */
public final class Dragged implements Implementation {
    private static final double DRAG = Double.parseDouble(System.getenv("DRAG"));

    @Override
    public String name() {
        return "dragged";
    }

    @Override
    public String library() {
        return "scratch";
    }

    @Override
    public Trainer open(Setup setup) {
        return new Slowed(Scratch.IMPLEMENTATION.open(setup));
    }

    private static final class Scratch {
        static final Implementation IMPLEMENTATION = load();

        private static Implementation load() {
            try {
                URL[] jar = {Path.of(System.getenv("SCRATCH_JAR")).toUri().toURL()};
                return ServiceLoader.load(Implementation.class, new URLClassLoader(jar)).stream()
                        .map(ServiceLoader.Provider::get)
                        .filter(found -> found.name().equals("scratch"))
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
