package dev.lockstep.scratch;

import dev.lockstep.benchmarks.Workload;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Scratch's kernels on one thread, over the first layer and one slab of real rows. In its package, to reach them. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public class KernelBenchmark {
    private Workload workload;
    private DenseNetwork model;
    private Workspace work;
    private DenseLayer layer;

    @Setup
    public void open() throws IOException {
        workload = new Workload();
        ScratchTrainer trainer = (ScratchTrainer) workload.trainer();
        model = trainer.model;
        work = trainer.own;
        layer = model.layers.get(0);
        // Leaves values and deltas in place, and a rate at which repeated updates move nothing.
        workload.step(0);
        model.slab.start = 0;
        model.slab.count = Math.min(model.slab.batchRows, Sizes.SLAB);
        model.slab.opensBatch = true;
        gather();
    }

    @Benchmark
    public void gather() {
        model.slab.rows = workload.nextBatch();
        for (int half = 0; half < layer.forward.size(); half++) {
            model.gather(work, layer.forward.get(half).left(), 0, model.slab.count);
        }
    }

    @Benchmark
    public void forward() {
        for (int half = 0; half < layer.forward.size(); half++) {
            for (int panel = 0; panel < layer.layout.count(); panel++) {
                layer.forward.get(half).compute(work, panel, 0, model.slab.count);
            }
        }
    }

    @Benchmark
    public void update() {
        for (int half = 0; half < layer.forward.size(); half++) {
            Rows input = layer.forward.get(half).left();
            for (int block = 0; block < input.blocks(); block++) {
                model.updates.get(0).weights(work, model.slab, input, block, 0, layer.layout.count());
            }
        }
    }

    @TearDown
    public void close() {
        workload.close();
    }
}
