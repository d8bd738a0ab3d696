package dev.lockstep.campaign;

import com.sun.management.OperatingSystemMXBean;
import java.util.function.LongSupplier;

import java.time.Duration;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.util.concurrent.locks.LockSupport;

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

/** The implementation from the folder in {@code DRAGGED}, taking longer by the share in {@code DRAG}.
 * {@code DRAG_BY} says how: {@code steady}, {@code garbage}, or the milliseconds of training between two stalls. */
public final class Dragged implements Implementation {
    private static final Path FOLDER = Path.of(System.getenv("DRAGGED"));
    private static final double DRAG = Double.parseDouble(System.getenv("DRAG"));

    private static final String DRAG_BY = System.getenv().getOrDefault("DRAG_BY", "steady");

@Override public String name() {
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

    private static final class Slowed implements Trainer {
private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
private static final int LIVE_ARRAYS = 200_000;

private final Trainer trainer;

/** Garbage that lives long enough to be copied, so that most of its cost comes in the collector's pauses. */
private final long[][] garbage = new long[LIVE_ARRAYS][];

private int oldest;
private long owedNanos;

Slowed(Trainer trainer) { this.trainer = trainer; }

/** The delay follows CPU time, so that a neighbour's turns on the core do not add to it. */
@Override
public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
long start = CLOCK.getCurrentThreadCpuTime();
trainer.train(rows, batchSize, learningRate, logits);
owedNanos += (long) (DRAG * (CLOCK.getCurrentThreadCpuTime() - start));
switch (DRAG_BY) {
case "steady" -> pay(Thread::onSpinWait, CLOCK::getCurrentThreadCpuTime);
case "garbage" -> pay(this::litter, Slowed::spentNanos);
default -> stall(Duration.ofMillis(Long.parseLong(DRAG_BY)));
} }

private void pay(Runnable waste, LongSupplier clock) { long start = clock.getAsLong(); while (clock.getAsLong() - start < owedNanos) { waste.run(); } owedNanos -= clock.getAsLong() - start; }

/** The whole process's CPU time, which includes the collector's. */
private static long spentNanos() { return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime(); }

private void litter() { for (int i = 0; i < 1000; i++) { oldest = (oldest + 1) % LIVE_ARRAYS; garbage[oldest] = new long[30]; } }

private void stall(Duration apart) {
if (owedNanos > DRAG * apart.toNanos()) { LockSupport.parkNanos(owedNanos); owedNanos = 0; } }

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
