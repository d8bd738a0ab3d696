package dev.lockstep.app.api;

import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.check.Checker;
import dev.lockstep.app.gate.Gate;
import dev.lockstep.app.gate.GateOptions;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.query.RunReference;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Reproducer;
import dev.lockstep.app.run.Reproduction;
import dev.lockstep.app.run.RunResult;
import dev.lockstep.app.run.Runner;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.Epoch;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Lockstep from Java, on one store. Use it from one thread. A mistake in a spec, a file or a filter is a {@link
 * BadInput}.
 */
public final class Lockstep implements AutoCloseable {
    private final Path folder;
    private OptionalInt threads = OptionalInt.empty();
    private Watcher watcher = Watcher.SILENT;
    private @Nullable Store store;

    private Lockstep(Path folder) {
        this.folder = folder;
    }

    /** The store is made when there is first something to put in it. */
    public static Lockstep open(Path store) {
        return new Lockstep(store);
    }

    /** Threads for each training; every core unless set. */
    public Lockstep threads(int count) {
        if (count < 1) {
            throw new BadInput("A training needs at least one thread, not " + count + ".");
        }
        threads = OptionalInt.of(count);
        return this;
    }

    /** Who hears of progress; nobody unless set. */
    public Lockstep watcher(Watcher listening) {
        watcher = listening;
        return this;
    }

    /** Trains the spec on each implementation and seed, and stores the runs. */
    public RunResult run(SpecSource spec) {
        Plan plan = plan(spec);
        return Runner.run(writable(), plan, threadCount(), watcher);
    }

    /** Compares each implementation's training steps with the float64 reference, and stores the result. */
    public CheckReport check(SpecSource spec) {
        Plan plan = plan(spec);
        return Checker.run(writable(), plan, threadCount(), watcher);
    }

    /** The stored runs that match every filter, such as {@code "loss < 0.1"}, oldest first. */
    public List<Run> runs(String... filters) {
        return RunList.of(store(), store().runs()).where(List.of(filters)).runs();
    }

    /** Trains again and compares with a baseline or an old build. The options, not this object, set the threads. */
    public Gate.Gated gate(SpecSource spec, GateOptions options) {
        return Gate.run(writable(), spec, options, watcher);
    }

    /** By id, the start of one, {@code latest} or {@code best}. */
    public Run find(String run) {
        return RunReference.resolve(store(), run);
    }

    public List<Epoch> epochs(Run run) {
        return store().epochs(run);
    }

    /** Trains a stored run again, with its own thread count unless another was set, and compares every bit. */
    public Reproduction reproduce(Run run) {
        return Reproducer.reproduce(store(), run, threads, watcher);
    }

    /** Writes the experiment's page and the index into a folder, and returns the page. */
    public Path report(Experiment experiment, Path reports) {
        return Reports.write(store(), experiment, reports);
    }

    /** All else that is stored: weights, confusion counts, experiments. This object closes it. */
    public Store store() {
        if (store == null) {
            store = Store.openExisting(folder);
        }
        return store;
    }

    @Override
    public void close() {
        if (store != null) {
            store.close();
        }
    }

    private Plan plan(SpecSource spec) {
        Plan plan = Plan.load(spec, Purpose.RUN);
        plan.data().info().notes().forEach(watcher::message);
        return plan;
    }

    private Store writable() {
        if (store == null) {
            store = Store.open(folder);
        }
        return store;
    }

    private int threadCount() {
        return threads.orElse(Runtime.getRuntime().availableProcessors());
    }
}
