package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.training.external.ChildOutput.Reply;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The program's process. It ends with this JVM, and all that it started ends with it. */
final class Child implements AutoCloseable {
    private static final Duration LIVENESS_INTERVAL = Duration.ofMillis(100);
    private static final Duration EXIT_GRACE = Duration.ofMillis(500);

    private final Process process;
    private final ChildOutput output;

    Child(List<String> command) {
        try {
            process = ProcessTree.start(new ProcessBuilder(command));
        } catch (IOException e) {
            String remedy = command.getLast().endsWith(".py")
                    ? "Install Python, or set LOCKSTEP_PYTHON to the interpreter to use."
                    : "A script needs a first line, such as #!/bin/sh, that names an installed interpreter.";
            throw new ExternalFailure(e.getMessage() + ". " + remedy);
        }
        output = new ChildOutput(process);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    byte[] ask(Message request) {
        return ask(request, ChronoUnit.FOREVER.getDuration());
    }

    synchronized byte[] ask(Message request, Duration limit) {
        try {
            send(request);
            Reply reply = await(request, limit);
            return switch (reply.kind()) {
                case OK -> reply.payload();
                case ERROR -> throw explained(new String(reply.payload(), UTF_8));
                case GARBLED -> {
                    close();
                    throw failure("did not close its reply to " + request.operation
                            + " with @end: it died, miscounted the bytes or printed in their midst");
                }
            };
        } catch (InterruptedException e) {
            // A late reply would be taken for the answer to the next request.
            kill();
            Thread.currentThread().interrupt();
            throw failure("was interrupted");
        }
    }

    private void send(Message request) throws InterruptedException {
        try {
            request.writeTo(process.getOutputStream());
        } catch (IOException e) {
            // It has stopped reading. Its last words and exit status say more than the broken pipe does.
            stop();
        }
    }

    private Reply await(Message request, Duration limit) throws InterruptedException {
        for (Duration waited = Duration.ZERO; waited.compareTo(limit) < 0; waited = waited.plus(LIVENESS_INTERVAL)) {
            boolean ended = !process.isAlive();
            if (ended) {
                output.awaitEnd();
            }
            Reply reply = output.replies.poll(ended ? 0 : LIVENESS_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
            if (reply != null) {
                return reply;
            }
            if (ended) {
                throw failure("exited with status " + process.exitValue() + " before it answered " + request.operation);
            }
        }
        close();
        throw failure("did not answer " + request.operation + " in " + limit.toSeconds()
                + " s: does it speak Lockstep's protocol, and flush its output?");
    }

    ExternalFailure failure(String problem) {
        return explained("the program " + problem);
    }

    private ExternalFailure explained(String problem) {
        String printed = output.lastLines();
        return new ExternalFailure(printed.isEmpty() ? problem : problem + "\nIt last printed:\n" + printed);
    }

    @Override
    public void close() {
        try {
            stop();
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
        }
    }

    private void stop() throws InterruptedException {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            // It has closed its end already.
        }
        if (!process.waitFor(EXIT_GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
            kill();
            process.waitFor();
        }
    }

    private void kill() {
        ProcessTree.kill(process);
    }
}
