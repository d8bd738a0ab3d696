package dev.lockstep.ejml;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import org.ejml.EjmlVersion;

/** Reverse-mode automatic differentiation over EJML matrices. */
public final class EjmlImplementation implements Implementation {
    @Override
    public String name() {
        return "ejml";
    }

    @Override
    public String library() {
        return "EJML " + EjmlVersion.VERSION;
    }

    @Override
    public Trainer open(Setup setup) {
        return new EjmlTrainer(setup);
    }
}
