package dev.lockstep.api;

import java.util.Optional;

/** One way to do the arithmetic of training. Found by {@link java.util.ServiceLoader}. */
public interface Implementation {
    /** What a spec calls it under {@code implementations}. */
    String name();

    /** The library that does the arithmetic, with its version. */
    String library();

    /** Why it cannot train this network with this optimizer, such as "only sigmoid is implemented"; empty if it can. */
    default Optional<String> unsupported(Network network, Optimizer optimizer) {
        return Optional.empty();
    }

    Trainer open(Setup setup);
}
