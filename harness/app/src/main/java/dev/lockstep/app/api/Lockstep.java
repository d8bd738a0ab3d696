package dev.lockstep.app.api;

import dev.lockstep.app.bench.Bench;
import dev.lockstep.app.bench.BenchReport;
import dev.lockstep.app.bench.BenchSettings;
import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.check.Checker;
import dev.lockstep.app.gate.BaselineFile;
import dev.lockstep.app.gate.Baselines;
import dev.lockstep.app.gate.Gate;
import dev.lockstep.app.gate.GateInputs;
import dev.lockstep.app.gate.GateOptions;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.query.RunReference;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.run.Cancellation;
import dev.lockstep.app.run.Engine;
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
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.sweep.DryRun;
import dev.lockstep.app.sweep.Sweep;
import dev.lockstep.app.sweep.SweepOptions;
import dev.lockstep.app.sweep.SweepPlans;
import dev.lockstep.app.sweep.SweepResult;
import dev.lockstep.training.Epoch;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lockstep from Java, on one store. Use it from one thread, except for {@link #stop}. A mistake in a spec, a file or a filter is a {@link
 * BadInput}.
 */
public final class Lockstep implements AutoCloseable {
    private final Path folder;
    private OptionalInt threads = OptionalInt.empty();
    private volatile Cancellation cancellation = new Cancellation();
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
        return conduct(Experiment.Kind.RUN, plan(spec), threadCount(), Runner::run);
    }

    /** Compares each implementation's training steps with the float64 reference, and stores the result. */
    public CheckReport check(SpecSource spec) {
        return conduct(Experiment.Kind.CHECK, plan(spec), threadCount(), Checker::run);
    }

    /** Runs the spec's search, going on from what is stored. The options, not this object, set the threads. */
    public SweepResult sweep(SpecSource spec, SweepOptions options) {
        return sweep(spec, options, _ -> {});
    }

    /** As the other {@code sweep}, showing the callback any earlier experiment that it goes on with, before it trains. */
    public SweepResult sweep(SpecSource spec, SweepOptions options, Consumer<Experiment> beforeTraining) {
        Plan plan = SweepPlans.load(spec, options, watcher);
        writable().experiments().stream()
                .filter(earlier -> earlier.kind() == Experiment.Kind.SWEEP
                        && earlier.name().equals(plan.spec().name()))
                .forEach(beforeTraining);
        return conduct(
                Experiment.Kind.SWEEP,
                plan,
                options.threads(),
                engine -> new Sweep(engine, options, watcher.statusInterval()).run());
    }

    /** The trials that {@link #sweep} would run. It trains and stores nothing. */
    public DryRun dryRun(SpecSource spec, SweepOptions options) {
        return DryRun.of(SweepPlans.load(spec, options, watcher), folder);
    }

    /** Records what {@link #gate} compares with, on one thread unless more were set, and writes it to the file. */
    public Baselines.Recorded baseline(SpecSource spec, Path file, boolean timed) {
        new Outputs(folder, spec.inputs()).file(file, BaselineFile.KIND);
        Baselines.Recorded recorded = conduct(
                Experiment.Kind.BASELINE, plan(spec), threads.orElse(1), engine -> Baselines.record(engine, timed));
        BaselineFile.write(recorded.baseline(), file);
        recorded.warnings().forEach(watcher::message);
        return recorded;
    }

    /** Times a training step and inference on each implementation with JMH. */
    public BenchReport bench(SpecSource spec, BenchSettings settings) {
        return conduct(Experiment.Kind.BENCH, plan(spec), threadCount(), engine -> Bench.run(engine, settings));
    }

    /** The stored runs that match every filter, such as {@code "loss < 0.1"}, oldest first. */
    public List<Run> runs(String... filters) {
        return RunList.of(store(), store().runs()).where(List.of(filters)).runs();
    }

    /** Trains again and compares with a baseline or an old build. The options, not this object, set the threads. */
    public Gate.Gated gate(SpecSource spec, GateOptions options) {
        GateInputs inputs = GateInputs.load(spec, options, watcher);
        inputs.plan().data().info().notes().forEach(watcher::message);
        return conduct(
                Experiment.Kind.GATE,
                inputs.plan(),
                inputs.threads(options),
                engine -> Gate.run(engine, inputs, options));
    }

    /** From any thread: ends the experiment in hand, or the next one. A run or a sweep returns what it has; the others throw. */
    public void stop() {
        cancellation.request();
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
            store = Store.openExisting(folder).onLongWait(text -> watcher.message(text));
        }
        return store;
    }

    @Override
    public void close() {
        if (store != null) {
            store.close();
        }
    }

    private <T> T conduct(Experiment.Kind kind, Plan plan, int threadsEach, Function<Engine, T> command) {
        try (Engine engine = new Engine(writable(), kind, plan, threadsEach, watcher, cancellation)) {
            return command.apply(engine);
        } finally {
            cancellation = new Cancellation();
        }
    }

    private Plan plan(SpecSource spec) {
        Plan plan = Plan.load(spec, Purpose.RUN, watcher);
        plan.data().info().notes().forEach(watcher::message);
        return plan;
    }

    private Store writable() {
        if (store == null) {
            store = Store.open(folder).onLongWait(text -> watcher.message(text));
        }
        return store;
    }

    private int threadCount() {
        return threads.orElse(Runtime.getRuntime().availableProcessors());
    }
}
