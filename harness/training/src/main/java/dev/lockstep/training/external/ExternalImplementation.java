package dev.lockstep.training.external;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A program that speaks the protocol of {@code docs/protocol.md}. One process, started on first use, serves all trainers.
 * If it dies, its trainers fail, and the next one starts a new process.
 */
public final class ExternalImplementation implements Implementation, AutoCloseable {
    private final String name;
    private final List<String> command;
    private @Nullable Session session;

    public ExternalImplementation(String name, List<String> command) {
        this.name = name;
        this.command = List.copyOf(command);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String library() {
        return session().library();
    }

    @Override
    public Optional<String> unsupported(Network network, Optimizer optimizer) {
        return session().unsupported(network, optimizer);
    }

    @Override
    public Trainer open(Setup setup) {
        return session().open(setup);
    }

    private synchronized Session session() {
        if (session == null || !session.isAlive()) {
            session = new Session(command);
        }
        return session;
    }

    @Override
    public synchronized void close() {
        if (session != null) {
            session.close();
            session = null;
        }
    }
}
