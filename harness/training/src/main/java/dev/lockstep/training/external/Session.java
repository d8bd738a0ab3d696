package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A running program that has answered the greeting. */
final class Session implements AutoCloseable {
    private static final int PROTOCOL = 1;

    /** Long enough to import a large library from a cold disk. Later requests take as long as their work does. */
    private static final Duration GREETING_LIMIT = Duration.ofMinutes(2);

    private final Child child;
    private final String library;
    private WeakReference<Dataset> sentData = new WeakReference<>(null);
    private int trainers;

    Session(List<String> command) {
        child = new Child(command);
        try {
            library = new String(child.ask(new Message("hello").with("protocol", PROTOCOL), GREETING_LIMIT), UTF_8);
        } catch (ExternalFailure e) {
            child.close();
            throw e;
        }
    }

    String library() {
        return library;
    }

    boolean isAlive() {
        return child.isAlive();
    }

    Optional<String> unsupported(Network network, Optimizer optimizer) {
        String reason = new String(child.ask(new Message("unsupported").describing(network, optimizer)), UTF_8);
        return reason.isBlank() ? Optional.empty() : Optional.of(reason);
    }

    @SuppressWarnings("ReferenceEquality") // Runs share one Dataset, so its identity says whether it was sent.
    synchronized Trainer open(Setup setup) {
        Dataset data = setup.data();
        if (sentData.get() != data) {
            child.ask(new Message("data")
                    .with("rows", data.rows())
                    .with("width", data.width())
                    .then(data.features())
                    .then(data.labels()));
            sentData = new WeakReference<>(data);
        }
        int id = ++trainers;
        child.ask(new Message("open")
                .with("trainer", id)
                .describing(setup.network(), setup.optimizer())
                .with("threads", setup.threads())
                .then(setup.parameters()));
        return new ExternalTrainer(child, id, setup.network(), setup.optimizer());
    }

    @Override
    public void close() {
        child.close();
    }
}
