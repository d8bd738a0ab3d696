package dev.lockstep.scratch;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;

/** Plain {@code float[]} arithmetic with the backward pass written out, on the JDK alone. */
public final class Scratch implements Implementation {
    private final Thread warmUp = WarmUp.begin();

    @Override
    public String name() {
        return "scratch";
    }

    @Override
    public String library() {
        return "JDK " + System.getProperty("java.version");
    }

    @Override
    public Trainer open(Setup setup) {
        try {
            warmUp.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new ScratchTrainer(setup, KernelChoice.BEST);
    }
}
