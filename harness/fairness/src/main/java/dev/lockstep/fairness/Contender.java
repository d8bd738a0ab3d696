package dev.lockstep.fairness;

import java.util.function.LongConsumer;

/** One way to do a step. {@code prepare} restores the settings that it shares with others, outside the timing. */
record Contender(String name, Runnable prepare, LongConsumer step) {
    private static final long LEAD_IN_NANOS = 40_000_000;
    private static final long SLICE_NANOS = 80_000_000;

    double secondsPerStep() {
        prepare.run();
        // The threads of the contender before this one spin for a while, so the first steps do not count.
        secondsPerStep(LEAD_IN_NANOS);
        return secondsPerStep(SLICE_NANOS);
    }

    private double secondsPerStep(long nanos) {
        long start = System.nanoTime();
        long steps = 0;
        do {
            step.accept(steps++);
        } while (System.nanoTime() - start < nanos);
        return (System.nanoTime() - start) / 1e9 / steps;
    }
}
