package dev.lockstep.dl4j;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;

/** A Deeplearning4j {@code MultiLayerNetwork} on ND4J's native CPU backend. */
public final class Dl4jImplementation implements Implementation {
    @Override
    public String name() {
        return "dl4j";
    }

    /** Written out, because asking the library would load its native code. A test holds it to the jar's version. */
    @Override
    public String library() {
        return "Deeplearning4j 1.0.0-M2.1";
    }

    @Override
    public Trainer open(Setup setup) {
        Backend.configure(setup.threads());
        return new Dl4jTrainer(setup);
    }
}
