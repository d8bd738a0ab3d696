package dev.lockstep.training.speed;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.Draws;
import dev.lockstep.training.Recipe;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Warms a trainer, then times slices of training, a few at a time, in turn with the two calibrations. */
public final class TimedStretch {
    private static final long MILLISECOND = 1_000_000;
    /** Short, so that most slices are free of collections and of other programs' turns on the core. */
    private static final long SLICE = 5 * MILLISECOND;

    private static final long TURN = 20 * MILLISECOND;
    private static final int SLICES = 80;
    private static final int LEAST_SLICES = 8;
    private static final long LONGEST_STRETCH = 2000 * MILLISECOND;
    private static final int MOST_STRETCHES = 3;
    private static final int CALIBRATION_WARM_UPS = 20;
    private static final long SETTLING = 300 * MILLISECOND;
    private static final int QUIET_SETTLINGS = 2;
    private static final long LONGEST_WARM_UP = 5000 * MILLISECOND;
    private static final double SETTLED_COMPILER_SHARE = 0.1;
    private static final double CROWDED_SHARE = 0.1;

    private final EndlessTraining training;
    private final Calibration calibration = new Calibration();
    private final MemoryCalibration memory = new MemoryCalibration();
    private final int threads;
    private final List<Work> slices = new ArrayList<>();
    private final List<Work> units = new ArrayList<>();
    private final List<Work> loads = new ArrayList<>();
    private long trainedThisTurn;

    private record Work(long amount, Moment spent) {
        static Work of(LongSupplier work) {
            Moment start = Moment.now();
            return new Work(work.getAsLong(), Moment.now().minus(start));
        }

        double perSecond(boolean withoutQueueing) {
            return 1e9 * amount / (withoutQueueing ? spent.unqueued() : spent.wall());
        }
    }

    private TimedStretch(EndlessTraining training, int threads) {
        this.training = training;
        this.threads = threads;
    }

    public static SpeedSample run(Implementation implementation, SpeedJob job, DataFile file) {
        Recipe recipe = job.recipe();
        float[] initial = Draws.initialParameters(recipe, job.seed());
        Setup setup = new Setup(recipe.network(), recipe.optimizer(), initial.clone(), file.data(), job.threads());
        try (Trainer trainer = implementation.open(setup)) {
            int rows = file.shape().trainRows();
            TimedStretch stretch =
                    new TimedStretch(new EndlessTraining(trainer, recipe, job.seed(), initial, rows), job.threads());
            stretch.warmCalibrations();
            long fittingRows = stretch.warmUp();
            return stretch.measure(job.sliceRows() > 0 ? job.sliceRows() : fittingRows);
        }
    }

    /** Where one batch takes seconds, their turns during the warm-up are too few to get them compiled. */
    private void warmCalibrations() {
        for (int turn = 0; turn < CALIBRATION_WARM_UPS; turn++) {
            calibration.runFor(SLICE);
            memory.walk();
        }
    }

    /** Trains until the JIT compiler has gone quiet, and returns the rows that then fill a slice. */
    private long warmUp() {
        long rows = training.batchSize();
        long warmed = 0;
        int quiet = 0;
        while (quiet < QUIET_SETTLINGS && warmed < LONGEST_WARM_UP) {
            long compiledBefore = compilerNanos();
            Moment start = Moment.now();
            Moment spent = Moment.ZERO;
            while (spent.unqueued() < SETTLING) {
                rows = Math.min(4 * rows, rowsInSlice(slice(rows, TURN / 4).perSecond(true)));
                spent = Moment.now().minus(start);
            }
            quiet = compilerNanos() - compiledBefore > SETTLED_COMPILER_SHARE * spent.wall() ? 0 : quiet + 1;
            warmed += spent.unqueued();
        }
        // Not by the last slice alone, which a pause may have hit.
        return rowsInSlice(
                paces(slices.subList(slices.size() * 3 / 4, slices.size())).undisturbed());
    }

    private long rowsInSlice(double rowsPerSecond) {
        return (long) Math.ceil(rowsPerSecond * SLICE / 1e9 / training.batchSize()) * training.batchSize();
    }

    private static long compilerNanos() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime() * MILLISECOND;
    }

    /** Unsteady slices, as when the compiler starts again, are given more stretches. */
    private SpeedSample measure(long sliceRows) {
        List.of(slices, units, loads).forEach(List::clear);
        long queuedBefore = Moment.queuedInProcess();
        for (int tries = 0;
                tries < MOST_STRETCHES && (tries == 0 || !paces(slices).areSteady());
                tries++) {
            stretch(sliceRows);
        }
        long queued = Moment.queuedInProcess() - queuedBefore;
        return new SpeedSample(
                paces(slices).undisturbed(),
                paces(units).undisturbed(),
                paces(loads).undisturbed(),
                sliceRows,
                threads > 1 && queued > CROWDED_SHARE * trained().wall());
    }

    private void stretch(long sliceRows) {
        // Speed depends on the weights, through their zeros, so every sample covers the same steps.
        training.restart();
        long spent = 0;
        for (int done = 0; done < SLICES && (done < LEAST_SLICES || spent < LONGEST_STRETCH); done++) {
            spent += slice(sliceRows, TURN / 2).spent().unqueued();
        }
    }

    /** The calibrations follow the first slice, and then whichever one completes a turn. */
    private Work slice(long leastRows, long calibrationNanos) {
        Work slice = Work.of(() -> training.train(leastRows));
        slices.add(slice);
        trainedThisTurn += slice.spent().unqueued();
        if (trainedThisTurn >= TURN || units.isEmpty()) {
            trainedThisTurn = 0;
            units.add(Work.of(() -> calibration.runFor(calibrationNanos)));
            loads.add(Work.of(memory::walk));
        }
        return slice;
    }

    private Paces paces(List<Work> parts) {
        Moment trained = trained();
        // Waiting for a core can be taken out only where this thread did the work, not a pool or another process.
        boolean own = threads == 1 && 2 * trained.running() > trained.unqueued();
        return new Paces(parts.stream().mapToDouble(part -> part.perSecond(own)).toArray());
    }

    private Moment trained() {
        return slices.stream().map(Work::spent).reduce(Moment.ZERO, Moment::plus);
    }
}
