package dev.lockstep.spark;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerPool;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs on an executor: one job, on the same warm workers that a local sweep uses. They exit when the executor does. */
record TrialTask(Shipment shipment, TrainJob job) implements Function<String, TrialTask.Result> {
    /** An executor serves one application, so one shipment. */
    private static @Nullable WorkerPool workers;

    record Result(Platform platform, List<Epoch> epochs, Outcome outcome) implements Serializable {}

    @Override
    public Result call(String implementation) {
        TrainJob here = new TrainJob(
                shipment.arrived(job.dataFile()),
                job.recipe(),
                job.seed(),
                job.threads(),
                job.keepBest(),
                job.illustrated(),
                job.lastEpoch(),
                job.resumeFrom());
        Log log = new Log();
        Outcome outcome = workers(shipment).train(implementation, here, log);
        return new Result(Objects.requireNonNull(log.platform), log.epochs, outcome);
    }

    static synchronized WorkerPool workers(Shipment shipment) {
        if (workers == null) {
            // Spark decides how many tasks run at once; with no capacity of its own the pool keeps no spare worker.
            workers = new WorkerPool(0, name -> new Worker(shipment.command(name)));
        }
        return workers;
    }

    /** With a local master the executor is the driver's own process, which may live on. */
    static synchronized void stopWorkers() {
        if (workers != null) {
            workers.close();
            workers = null;
        }
    }

    private static final class Log implements Progress {
        private final List<Epoch> epochs = new ArrayList<>();
        private @Nullable Platform platform;

        @Override
        public void started(Platform platform) {
            this.platform = platform;
        }

        @Override
        public void epochDone(Epoch epoch) {
            epochs.add(epoch);
        }
    }
}
