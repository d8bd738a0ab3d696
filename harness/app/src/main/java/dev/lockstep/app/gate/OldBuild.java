package dev.lockstep.app.gate;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.speed.SpeedSample;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.Map;
import java.util.function.Supplier;

/** What {@code --against} names. Its failure is bad input, and never the new build's fault. */
record OldBuild(Subject build) implements Subject {
    @Override
    public String name() {
        return build.name();
    }

    @Override
    public Judgement check() {
        return blamed(build::check);
    }

    @Override
    public SeedRun train(long seed) {
        return blamed(() -> build.train(seed));
    }

    @Override
    public SpeedSample time(long sliceRows) {
        return blamed(() -> build.time(sliceRows));
    }

    @Override
    public Map<String, String> provenance() {
        return build.provenance();
    }

    @Override
    public void close() {
        build.close();
    }

    private <T> T blamed(Supplier<T> work) {
        try {
            return work.get();
        } catch (WorkerFailure failure) {
            throw failure.interrupted()
                    ? failure
                    : new BadInput("The old build of " + name() + " does not run: " + failure.reason(), failure);
        }
    }
}
