package dev.lockstep.training.worker;

import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.speed.SpeedJob;
import dev.lockstep.training.speed.SpeedSample;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One implementation in a JVM of its own, which stays warm and keeps its data between jobs. Give it one job at a time. A
 * job that does not finish throws {@link WorkerFailure}, and the next job gets a fresh process.
 */
public final class Worker implements AutoCloseable {
    static final String TIMEOUT_VARIABLE = "LOCKSTEP_WORKER_TIMEOUT";
    private static final long LEAST_PATIENCE_SECONDS = 120;
    private static final double SLOWEST_MULTIPLY_ADDS_PER_SECOND = 1e7;
    private static final int PATIENCE_IN_EPOCHS = 30;

    private final WorkerCommand command;
    private final Runnable afterCleanExit;
    private @Nullable WorkerProcess process;

    /** Starts the process and does not wait for it. */
    public Worker(WorkerCommand command) {
        this(command, () -> {});
    }

    public Worker(WorkerCommand command, Runnable afterCleanExit) {
        this.command = command;
        this.afterCleanExit = afterCleanExit;
        process = WorkerProcess.start(command);
    }

    /** Every implementation on the worker's class path. */
    public List<Description> describe() {
        return ask(new Request.Describe(), worker -> ((Event.Described) worker.next(patience(0))).implementations());
    }

    /** As {@link #describe}, once the worker's own implementation has shown that its classes and native libraries load. */
    public List<Description> probe() {
        return ask(new Request.Probe(), worker -> ((Event.Described) worker.next(patience(0))).implementations());
    }

    /** Trains until the code is compiled, keeps nothing, and returns what starting cold cost, in seconds. */
    public double warmUp(TrainJob job, Duration limit) {
        long patience = patience(limit.toSeconds() + slowestEpochSeconds(job.recipe(), job.dataFile()));
        return ask(new Request.WarmUp(job, limit), worker -> ((Event.Warmed) worker.next(patience)).startUpSeconds());
    }

    public CheckResult check(CheckJob job) {
        long patience = patience(slowestEpochSeconds(job.recipe(), job.dataFile())
                * (job.depth() == Depth.FULL ? job.recipe().epochs() : 1));
        return ask(new Request.Check(job), worker -> ((Event.Checked) worker.next(patience)).result());
    }

    public SpeedSample time(SpeedJob job) {
        long patience = patience(slowestEpochSeconds(job.recipe(), job.dataFile()));
        return ask(new Request.Time(job), worker -> ((Event.Timed) worker.next(patience)).sample());
    }

    /** Calls {@code progress} on this thread. */
    public Outcome train(TrainJob job, Progress progress) {
        return ask(new Request.Train(job), worker -> {
            long patience = patience(slowestEpochSeconds(job.recipe(), job.dataFile()));
            while (true) {
                switch (worker.next(patience)) {
                    case Event.Started(Platform platform) -> progress.started(platform);
                    case Event.EpochDone(Epoch epoch) -> {
                        patience = patience(PATIENCE_IN_EPOCHS * (epoch.trainSeconds() + epoch.evaluationSeconds()));
                        progress.epochDone(epoch);
                    }
                    case Event last -> {
                        return ((Event.Trained) last).outcome();
                    }
                }
            }
        });
    }

    private <T> T ask(Request request, Function<WorkerProcess, T> awaitAnswer) {
        WorkerProcess worker = process != null ? process : WorkerProcess.start(command);
        process = null;
        try {
            worker.send(request);
            T answer = awaitAnswer.apply(worker);
            process = worker;
            return answer;
        } catch (RuntimeException e) {
            worker.kill();
            throw e;
        }
    }

    /** A bound for an epoch that has not been timed yet. The file has at least a byte for each feature of each row. */
    private static double slowestEpochSeconds(Recipe recipe, String dataFile) {
        double mostRows = (double) new File(dataFile).length() / recipe.model().inputs();
        return 3 * mostRows * recipe.model().multiplyAdds() / SLOWEST_MULTIPLY_ADDS_PER_SECOND;
    }

    private static long patience(double expectedSeconds) {
        String chosen = System.getenv(TIMEOUT_VARIABLE);
        return chosen != null && chosen.matches("[1-9][0-9]{0,8}")
                ? Long.parseLong(chosen)
                : LEAST_PATIENCE_SECONDS + (long) expectedSeconds;
    }

    @Override
    public void close() {
        if (process != null) {
            process.stop();
            process = null;
            afterCleanExit.run();
        }
    }
}
