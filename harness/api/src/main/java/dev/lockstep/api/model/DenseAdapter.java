package dev.lockstep.api.model;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Optional;

/** Presents an implementation of dense classifiers in the general form. Its trainers need no wrapping. */
record DenseAdapter(Implementation dense) implements ModelImplementation {
    private static final String ONLY_DENSE = "only dense layers with one activation between them are implemented";

    @Override
    public String name() {
        return dense.name();
    }

    @Override
    public String library() {
        return dense.library();
    }

    @Override
    public Optional<String> unsupported(Model model, Optimizer optimizer) {
        Optional<Network> network = model.asNetwork();
        return network.isPresent() ? dense.unsupported(network.get(), optimizer) : Optional.of(ONLY_DENSE);
    }

    @Override
    public Trainer open(ModelSetup setup) {
        Network network = setup.model().asNetwork().orElseThrow(() -> new UnsupportedOperationException(ONLY_DENSE));
        return dense.open(new Setup(network, setup.optimizer(), setup.parameters(), setup.data(), setup.threads()));
    }
}
