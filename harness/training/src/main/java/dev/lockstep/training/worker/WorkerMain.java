package dev.lockstep.training.worker;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.TrainingLoop;
import dev.lockstep.training.external.ExternalImplementation;
import dev.lockstep.training.speed.SpeedJob;
import dev.lockstep.training.speed.TimedStretch;
import dev.lockstep.training.speed.WarmUpRuns;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A worker process. Requests come on standard input; events go to a socket, apart from whatever libraries print.
 * Arguments: the socket, the implementation's name and, for an external one, its command.
 */
public final class WorkerMain implements Progress {
    private final ObjectOutputStream events;
    private final String name;
    private final List<String> externalCommand;
    private final List<Implementation> implementations = new ArrayList<>();
    private final long ready = System.nanoTime();
    private String loadedPath = "";
    private @Nullable DataFile loaded;

    private WorkerMain(ObjectOutputStream events, String name, List<String> externalCommand) {
        this.events = events;
        this.name = name;
        this.externalCommand = externalCommand;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
        InputStream fromParent = System.in;
        System.setIn(InputStream.nullInputStream());
        new Thread(() -> listen(fromParent, requests), "requests").start();
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(args[0]))) {
            WorkerMain worker = new WorkerMain(
                    Wire.writer(Channels.newOutputStream(socket)),
                    args[1],
                    List.of(args).subList(2, args.length));
            while (true) {
                worker.send(worker.answer(requests.take()));
            }
        }
    }

    /** Standard input ends when the parent is done or dead, and the worker with it, even in mid-epoch. */
    private static void listen(InputStream fromParent, BlockingQueue<Request> requests) {
        try (ObjectInputStream in = Wire.reader(fromParent)) {
            while (true) {
                requests.add((Request) in.readObject());
            }
        } catch (IOException | ClassNotFoundException parentGone) {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Runtime.getRuntime().halt(0);
        }
    }

    private Event answer(Request request) {
        try {
            return switch (request) {
                case Request.Train(TrainJob job) -> train(job);
                case Request.WarmUp(TrainJob job, Duration limit) ->
                    new Event.Warmed(
                            secondsToLaunch() + WarmUpRuns.run(implementation(), job, data(job.dataFile()), limit));
                case Request.Time(SpeedJob job) ->
                    new Event.Timed(TimedStretch.run(implementation(), job, data(job.dataFile())));
                case Request.Check(CheckJob job) ->
                    new Event.Checked(job.runOn(implementation(), data(job.dataFile())));
                case Request.Probe _ -> {
                    NativesProbe.run(implementation());
                    yield describe();
                }
                case Request.Describe _ -> describe();
            };
        } catch (Throwable failure) {
            // Errors too: a plug-in's missing class or stack overflow is its own run's failure.
            return new Event.Failed(explain(failure));
        }
    }

    private Event describe() {
        return new Event.Described(implementations().stream()
                .map(found -> new Description(found.name(), found.library()))
                .toList());
    }

    /** From the start of the JVM until this worker was ready, leaving out any wait for its first request. */
    private double secondsToLaunch() {
        return ManagementFactory.getRuntimeMXBean().getUptime() / 1e3 - (System.nanoTime() - ready) / 1e9;
    }

    private Event train(TrainJob job) throws IOException {
        ModelImplementation implementation = implementation();
        Optional<String> objection =
                implementation.unsupported(job.recipe().model(), job.recipe().optimizer());
        if (objection.isPresent()) {
            return new Event.Failed("cannot run this spec: " + objection.get());
        }
        return new Event.Trained(TrainingLoop.run(implementation, job, data(job.dataFile()), this));
    }

    private List<Implementation> implementations() {
        if (implementations.isEmpty()) {
            if (externalCommand.isEmpty()) {
                ServiceLoader.load(Implementation.class).forEach(implementations::add);
            } else {
                implementations.add(new ExternalImplementation(name, externalCommand));
            }
        }
        return implementations;
    }

    private ModelImplementation implementation() {
        for (Implementation found : implementations()) {
            if (found.name().equals(name)) {
                return ModelImplementation.of(found);
            }
        }
        throw new IllegalStateException("No implementation named " + name + " is on the worker's class path");
    }

    private DataFile data(String path) throws IOException {
        if (loaded == null || !loadedPath.equals(path)) {
            loaded = null; // Never two data sets in memory.
            loaded = DataFile.read(Path.of(path));
            loadedPath = path;
        }
        return loaded;
    }

    /** The failure, its root cause, and the first place outside the JDK that it passed through. */
    private static String explain(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String text = failure + (failure.toString().contains(root.toString()) ? "" : ", caused by " + root);
        for (StackTraceElement place : root.getStackTrace()) {
            if (place.getModuleName() == null) {
                return text + " at " + place;
            }
        }
        return text;
    }

    @Override
    public void started(Platform platform) {
        send(new Event.Started(platform));
    }

    @Override
    public void epochDone(Epoch epoch) {
        send(new Event.EpochDone(epoch));
    }

    private void send(Event event) {
        try {
            Wire.send(events, event);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
