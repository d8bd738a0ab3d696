package dev.lockstep.training.worker;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import dev.lockstep.reference.ReferenceImplementation;

/** Prints as it works, and misbehaves according to the thread count that it is given. */
public final class Unruly implements Implementation {
    static final int EXITS = 2;
    static final int THROWS = 3;

    @Override
    public String name() {
        return "unruly";
    }

    @Override
    public String library() {
        return "none";
    }

    @Override
    public Trainer open(Setup setup) {
        System.out.println("chatter on standard output");
        if (setup.threads() == EXITS) {
            Runtime.getRuntime().halt(42);
        }
        if (setup.threads() == THROWS) {
            throw new IllegalStateException("no such luck");
        }
        return new ReferenceImplementation().open(setup);
    }
}
