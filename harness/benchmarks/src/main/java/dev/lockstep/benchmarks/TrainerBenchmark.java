package dev.lockstep.benchmarks;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Any implementation through its {@code Trainer}, one batch an operation. */
@State(Scope.Benchmark)
public class TrainerBenchmark {
    @SuppressWarnings("NullAway.Init") // JMH calls open first.
    private Workload workload;

    @Setup(Level.Trial)
    public void open() throws IOException {
        workload = new Workload();
    }

    @Setup(Level.Iteration)
    public void restart() {
        workload.restart();
    }

    @Benchmark
    public float[] step() {
        return workload.step();
    }

    @Benchmark
    public float[] inference() {
        return workload.predict();
    }

    @TearDown(Level.Trial)
    public void close() {
        workload.close();
    }
}
