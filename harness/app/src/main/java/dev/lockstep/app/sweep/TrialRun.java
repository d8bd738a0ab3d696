package dev.lockstep.app.sweep;

import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.BestEpoch;
import dev.lockstep.training.Checkpoint;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Outcome;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One configuration on one implementation and seed, and how far it has got. Only the sweep's own thread uses it. */
final class TrialRun {
    private enum State {
        OPEN,
        FINISHED,
        DIVERGED,
        FAILED
    }

    final Configuration configuration;
    final String implementation;
    final long seed;
    final String key;

    /** What the cross-check found, if it failed when it was last made. */
    @Nullable
    String mismatch;

    private State state = State.OPEN;
    /** Only those that need never be trained again. */
    private List<Epoch> epochs = List.of();

    private @Nullable Run stored;
    /** Present while this process holds the run as running. */
    private @Nullable RunLog log;

    TrialRun(Configuration configuration, String implementation, long seed, String key) {
        this.configuration = configuration;
        this.implementation = implementation;
        this.seed = seed;
        this.key = key;
    }

    /** Takes over what an earlier sweep left. A failed run is open again, since its cause may have gone. */
    void adopt(Store store, Run run, List<Epoch> storedEpochs) {
        stored = run;
        mismatch = run.check().failed() ? run.check().summary() : null;
        epochs = storedEpochs;
        switch (run.status()) {
            case FINISHED -> state = State.FINISHED;
            case DIVERGED -> state = State.DIVERGED;
            case PRUNED -> {}
            case RUNNING, FAILED, INTERRUPTED ->
                epochs = storedEpochs.subList(
                        0, store.checkpoint(run).map(Checkpoint::epochsDone).orElse(0));
        }
    }

    /** How many more epochs take it to that one, or to its own last. */
    int epochsUntil(int lastEpoch) {
        return Math.min(lastEpoch, configuration.spec.epochs()) - epochs.size();
    }

    boolean wasStored() {
        return stored != null;
    }

    boolean needs(int lastEpoch) {
        return state == State.OPEN && epochs.size() < lastEpoch;
    }

    double cost(Metric metric, int lastEpoch) {
        if (state == State.FAILED || (state == State.DIVERGED && epochs.size() <= lastEpoch)) {
            return Double.POSITIVE_INFINITY;
        }
        return BestEpoch.of(epochs.subList(0, Math.min(lastEpoch, epochs.size())), metric)
                .cost();
    }

    RunLog open(Store store, Supplier<RunLog> fresh) {
        if (log == null) {
            log = stored == null ? fresh.get() : store.resumeRun(stored);
        }
        return log;
    }

    /** From the store, so that waiting trials take no memory. */
    @Nullable
    Checkpoint checkpoint(Store store, RunLog open) {
        return epochs.isEmpty() ? null : store.checkpoint(store.run(open.id())).orElseThrow();
    }

    void trained(List<Epoch> all, Outcome.Ending ending) {
        epochs = all;
        mismatch = null;
        if (ending != Outcome.Ending.PAUSED) {
            state = ending == Outcome.Ending.DIVERGED ? State.DIVERGED : State.FINISHED;
            log = null;
        }
    }

    void failed(@Nullable String mismatch) {
        this.mismatch = mismatch;
        state = State.FAILED;
        log = null;
    }

    void prune(Store store) {
        if (state == State.OPEN && log == null && stored != null && stored.status() != Run.Status.PRUNED) {
            log = store.resumeRun(stored);
        }
        if (log != null) {
            log.prune();
            log = null;
        }
    }

    /** Leaves a run that is not over for the next sweep. */
    void release() {
        if (log != null) {
            log.interrupt();
            log = null;
        }
    }
}
