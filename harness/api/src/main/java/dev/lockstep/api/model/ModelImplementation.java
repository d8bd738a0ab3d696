package dev.lockstep.api.model;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Optional;

/**
 * An implementation that takes a model as a list of layers. This is the only form that the harness calls. It is found
 * like any other {@link Implementation}, so implementing it is how a plug-in opts in to more than dense classifiers.
 */
public interface ModelImplementation extends Implementation {
    /** Why it cannot train this model with this optimizer; empty if it can. It must refuse a layer that it does not know. */
    Optional<String> unsupported(Model model, Optimizer optimizer);

    Trainer open(ModelSetup setup);

    @Override
    default Optional<String> unsupported(Network network, Optimizer optimizer) {
        return unsupported(Model.of(network), optimizer);
    }

    @Override
    default Trainer open(Setup setup) {
        return open(ModelSetup.of(setup));
    }

    /** An implementation that has not opted in is given only the models that a {@link Network} can express. */
    static ModelImplementation of(Implementation implementation) {
        return implementation instanceof ModelImplementation general ? general : new DenseAdapter(implementation);
    }
}
