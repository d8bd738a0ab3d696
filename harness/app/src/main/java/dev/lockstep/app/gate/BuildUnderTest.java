package dev.lockstep.app.gate;

import dev.lockstep.training.speed.SpeedSample;
import java.util.Map;

/** One build of an implementation, set up for the spec. Work that it cannot finish throws a {@code WorkerFailure}. */
interface BuildUnderTest {
    String CPU = "cpu";

    String name();

    SeedRun train(long seed);

    /** In a fresh process each time. */
    SpeedSample time(long sliceRows);

    /** What it is and what it ran on, {@link #CPU} included, once it has trained. */
    Map<String, String> provenance();
}
