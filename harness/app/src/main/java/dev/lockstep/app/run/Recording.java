package dev.lockstep.app.run;

import dev.lockstep.app.store.RunLog;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.function.Consumer;

/**
 * Carries what a worker says of a run into the store.
 *
 * @param show hears of each epoch once it is committed, on the store's thread
 */
public record Recording(RunLog log, Consumer<Epoch> show) implements Progress {

    public Recording(RunLog log) {
        this(log, epoch -> {});
    }

    /** Trains, and stores how the run ended, also when that is the {@link WorkerFailure} which this then throws. */
    public Outcome train(Worker worker, TrainJob job) {
        try {
            Outcome outcome = worker.train(job, this);
            log.finish(outcome);
            return outcome;
        } catch (WorkerFailure failure) {
            fail(failure);
            throw failure;
        }
    }

    public void fail(WorkerFailure failure) {
        if (failure.interrupted()) {
            log.interrupt();
        } else {
            log.fail(failure.reason());
        }
    }

    @Override
    public void started(Platform platform) {
        log.platform(platform);
    }

    @Override
    public void epochDone(Epoch epoch) {
        log.epoch(epoch);
        log.afterCommit(() -> show.accept(epoch));
    }
}
