package dev.lockstep.training.worker;

import dev.lockstep.training.external.ProcessTree;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** The parent's end of one worker process. */
final class WorkerProcess {
    private static final int EXIT_ON_CTRL_C = 130;
    private static final int SECONDS_TO_EXIT = 5;

    /** In bytes. A socket's whole path must fit in 104 on macOS and 108 on Linux, and ours adds up to 33 to its folder. */
    private static final int LONGEST_SOCKET_FOLDER = 68;

    private final Process process;
    private final ObjectOutputStream requests;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final OutputTail output;
    private final Thread drain;

    private WorkerProcess(Process process, ServerSocketChannel server, Path socket) throws IOException {
        this.process = process;
        requests = Wire.writer(process.getOutputStream());
        output = new OutputTail(process.getInputStream());
        drain = daemon("worker output", () -> {
            output.run();
            // A worker that dies before it connects must not leave the other thread waiting.
            stopListening(server, socket);
        });
        daemon("worker events", () -> receive(server, socket));
    }

    static WorkerProcess start(WorkerCommand command) {
        try {
            Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
            Path socket = privateFolder(socketFolder(temporary)).resolve("events");
            ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            server.bind(UnixDomainSocketAddress.of(socket));
            List<String> line = command.plusOptions(
                            List.of("-XX:ErrorFile=" + temporary.resolve("lockstep-crash-%p.log")))
                    .jvm();
            line.addAll(List.of(WorkerMain.class.getName(), socket.toString(), command.name()));
            line.addAll(command.externalCommand());
            ProcessBuilder builder = new ProcessBuilder(line).redirectErrorStream(true);
            builder.environment().putAll(command.environment());
            return new WorkerProcess(ProcessTree.start(builder), server, socket);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start a worker for " + command.name(), e);
        }
    }

    private static Path socketFolder(Path temporary) {
        int bytes = temporary.toString().getBytes(StandardCharsets.UTF_8).length;
        return bytes <= LONGEST_SOCKET_FOLDER ? temporary : Path.of("/tmp");
    }

    /** As createTempDirectory, without the start-up time of its secure random numbers. */
    private static Path privateFolder(Path parent) throws IOException {
        return Files.createDirectory(
                parent.resolve("lockstep-"
                        + Long.toHexString(ThreadLocalRandom.current().nextLong())),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    private static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private void receive(ServerSocketChannel server, Path socket) {
        try (SocketChannel connection = server.accept()) {
            stopListening(server, socket);
            ObjectInputStream in = Wire.reader(Channels.newInputStream(connection));
            while (true) {
                events.add((Event) in.readObject());
            }
        } catch (IOException | ClassNotFoundException ended) {
            events.add(new Event.Gone());
        }
    }

    private static void stopListening(ServerSocketChannel server, Path socket) {
        try {
            server.close();
            Files.deleteIfExists(socket);
            Files.deleteIfExists(socket.getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void send(Request request) {
        try {
            Wire.send(requests, request);
        } catch (IOException dead) {
            // The next event says so, with the exit status.
            events.add(new Event.Gone());
        }
    }

    /** The next event. A worker that fails, dies or stays silent for too long is ended, and reported by an exception. */
    Event next(long patienceSeconds) {
        try {
            // Counted a second at a time, so that a suspended machine does not use up the patience.
            for (long waited = 0; waited < patienceSeconds; waited++) {
                Event event = events.poll(1, TimeUnit.SECONDS);
                if (event instanceof Event.Failed failed) {
                    throw fail(failed.reason(), false);
                }
                if (event instanceof Event.Gone) {
                    process.waitFor(SECONDS_TO_EXIT, TimeUnit.SECONDS);
                    kill();
                    int status = process.waitFor();
                    throw fail("the worker exited with status " + status, status == EXIT_ON_CTRL_C);
                }
                if (event != null) {
                    return event;
                }
            }
            throw fail(
                    "the worker was silent for " + patienceSeconds + " s and was stopped; if it is only slow, set "
                            + Worker.TIMEOUT_VARIABLE + " to more seconds",
                    false);
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
            throw new WorkerFailure("interrupted", true);
        }
    }

    private WorkerFailure fail(String reason, boolean interrupted) throws InterruptedException {
        kill();
        drain.join(TimeUnit.SECONDS.toMillis(1));
        String lines = output.lastLines();
        return new WorkerFailure(lines.isEmpty() ? reason : reason + "\nIts last output:\n" + lines, interrupted);
    }

    /** Lets the worker exit by itself, and waits, so that it cannot overlap the next timed run. */
    void stop() {
        try {
            requests.close();
            if (!process.waitFor(SECONDS_TO_EXIT, TimeUnit.SECONDS)) {
                kill();
            }
        } catch (IOException dead) {
            kill();
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
        }
    }

    void kill() {
        ProcessTree.kill(process);
    }
}
