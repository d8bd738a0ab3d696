package dev.lockstep.app.gate;

import dev.lockstep.training.speed.SpeedSample;
import java.util.Map;

/** One build of an implementation, set up for the spec. Work that it cannot finish throws a {@code WorkerFailure}. */
interface Subject extends AutoCloseable {
    String CPU = "cpu";

    String name();

    Judgement check();

    SeedRun train(long seed);

    /** In a fresh process each time. */
    SpeedSample time(long sliceRows);

    /** What it is and what it ran on, {@link #CPU} included, once it has trained. */
    Map<String, String> provenance();

    /** Ends its process, if it has one. It can be used again. */
    @Override
    void close();
}
