package dev.lockstep.training.worker;

import dev.lockstep.reference.CheckResult;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;

/** Where a sweep's trials train: on this machine, or on a cluster. */
public interface TrialExecutor extends AutoCloseable {
    /** How many calls of {@link #train} it can serve at once just now. */
    int capacity();

    /** Like {@link Worker#train}, for any number of threads at once. */
    Outcome train(String implementation, TrainJob job, Progress progress);

    /** Like {@link Worker#check}, on a worker like those that train. */
    CheckResult check(String implementation, CheckJob job);

    @Override
    void close();
}
