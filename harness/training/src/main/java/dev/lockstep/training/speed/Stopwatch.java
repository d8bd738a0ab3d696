package dev.lockstep.training.speed;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times work on the calling thread, and tells the work's own time from the time that other programs took from it. Its
 * own time is the thread's CPU time plus every pause of its own making: a garbage collection, a sleep, a lock, or a wait
 * for another thread or a child process. That needs Linux's scheduler statistics; elsewhere all times are wall time.
 */
final class Stopwatch {
    private static final Path THIS_THREAD = Path.of("/proc/thread-self");
    private static final String VOLUNTARY_SWITCHES = "\nvoluntary_ctxt_switches:";

    /** Nothing waits for these threads of the JVM, so their waits for a core must not excuse a pause. */
    private static final Pattern BACKGROUND_THREAD =
            Pattern.compile("CompilerThre|VM Periodic|Monitor Deflati|Service Thread");

    /** The threads that the calling one may wait for. */
    private final List<Path> otherThreads;

    private final boolean hasStatistics = Files.exists(THIS_THREAD.resolve("schedstat"));
    private List<Scheduled> lastSeen;

    /**
     * An amount of work and its times, in nanoseconds.
     *
     * @param queued how long its threads were ready to run while something else had the core
     */
    record Lap(long amount, long wall, long cpu, long own, long queued) {
        static final Lap NONE = new Lap(0, 0, 0, 0, 0);

        Lap plus(Lap other) {
            return new Lap(
                    amount + other.amount, wall + other.wall, cpu + other.cpu, own + other.own, queued + other.queued);
        }
    }

    /** A thread's nanoseconds on a core and in the queue for one. */
    private record Scheduled(long running, long queued) {
        static Scheduled of(Path thread) {
            String[] fields = read(thread.resolve("schedstat")).split(" ", -1);
            return fields.length < 2
                    ? new Scheduled(0, 0)
                    : new Scheduled(Long.parseLong(fields[0]), Long.parseLong(fields[1]));
        }
    }

    /** The calling thread's clocks, and how often it has given up its core of its own accord. */
    private record Reading(long wall, long cpu, long queued, String pauses) {
        static Reading now() {
            while (true) {
                long queued = Scheduled.of(THIS_THREAD).queued();
                String status = read(THIS_THREAD.resolve("status"));
                int line = status.indexOf(VOLUNTARY_SWITCHES);
                Reading reading = new Reading(
                        System.nanoTime(),
                        ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime(),
                        queued,
                        line < 0 ? "" : status.substring(line, status.indexOf('\n', line + 1)));
                // Losing the core between two of the clocks would book the wait to the wrong side of this reading.
                if (Scheduled.of(THIS_THREAD).queued() == queued) {
                    return reading;
                }
            }
        }
    }

    /** Knows of the threads and child processes that exist now.  */
    Stopwatch() {
        String self = read(THIS_THREAD.resolve("stat")).split(" ", -1)[0];
        otherThreads = Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().descendants())
                .map(process -> new File("/proc/" + process.pid() + "/task").listFiles())
                .filter(Objects::nonNull)
                .flatMap(Arrays::stream)
                .map(File::toPath)
                .filter(thread -> !thread.endsWith(self)
                        && !BACKGROUND_THREAD
                                .matcher(read(thread.resolve("comm")))
                                .find())
                .toList();
        lastSeen = otherThreads.stream().map(Scheduled::of).toList();
    }

    /** The work returns its amount. */
    Lap time(LongSupplier work) {
        Reading start = Reading.now();
        long amount = work.getAsLong();
        Reading end = Reading.now();
        long wall = end.wall() - start.wall();
        if (!hasStatistics) {
            return new Lap(amount, wall, wall, wall, 0);
        }
        long cpu = end.cpu() - start.cpu();
        long queued = end.queued() - start.queued();
        if (end.pauses().equals(start.pauses())) {
            // The thread never stopped by itself, so the rest went to other programs, a CPU quota or the hypervisor.
            return new Lap(amount, wall, cpu, cpu, queued);
        }
        long paused = Math.max(0, wall - cpu - queued);
        Scheduled others = othersSinceLastSeen();
        long ownPause = Math.clamp(Math.max(paused - others.queued(), others.running()), 0, paused);
        return new Lap(amount, wall, cpu, cpu + ownPause, queued + others.queued());
    }

    /** How long the other threads have been queued since the last lap that reported it. */
    long othersQueued() {
        return othersSinceLastSeen().queued();
    }

    /** The longest that any other thread ran, and the sum of their waits for a core. */
    private Scheduled othersSinceLastSeen() {
        List<Scheduled> before = lastSeen;
        lastSeen = otherThreads.stream().map(Scheduled::of).toList();
        long running = 0;
        long queued = 0;
        for (int i = 0; i < before.size(); i++) {
            running =
                    Math.max(running, lastSeen.get(i).running() - before.get(i).running());
            queued += Math.max(0, lastSeen.get(i).queued() - before.get(i).queued());
        }
        return new Scheduled(running, queued);
    }

    /** Empty outside Linux, and for a thread that has ended. */
    private static String read(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException absent) {
            return "";
        }
    }
}
