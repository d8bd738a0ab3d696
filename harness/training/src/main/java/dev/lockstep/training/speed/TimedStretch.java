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
import java.util.Arrays;
import java.util.List;

/** Warms a trainer, then times slices of training in turn with equally long slices of the calibration. */
public final class TimedStretch {
    private static final long MILLISECOND = 1_000_000;
    private static final long SLICE = 20 * MILLISECOND;
    private static final int SLICES = 20;
    private static final int LEAST_SLICES = 5;
    private static final long LONGEST_STRETCH = 10_000 * MILLISECOND;
    private static final long SETTLING = 300 * MILLISECOND;
    private static final long LONGEST_WARM_UP = 5000 * MILLISECOND;
    private static final double SETTLED_COMPILER_SHARE = 0.1;
    private static final double CROWDED_SHARE = 0.1;
    private static final int MOST_STRETCHES = 3;
    private static final double STEADY_SPREAD = 1.15;

    private final EndlessTraining training;
    private final Calibration calibration = new Calibration();
    private final int threads;

    private record Slice(long rows, Moment training, long units, Moment calibrating) {
        double rowsPerSecond(boolean withoutQueueing) {
            return 1e9 * rows / (withoutQueueing ? training.unqueued() : training.wall());
        }

        double unitsPerSecond(boolean withoutQueueing) {
            return 1e9 * units / (withoutQueueing ? calibrating.unqueued() : calibrating.wall());
        }
    }

    /** Each slice's pace, slowest first. */
    private record Stretch(double[] rowRates, double[] unitRates, boolean crowded) {
        double spread() {
            return rowRates[rowRates.length * 9 / 10] / rowRates[rowRates.length / 3];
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
            long fittingRows = stretch.warmUp();
            return stretch.measure(job.sliceRows() > 0 ? job.sliceRows() : fittingRows);
        }
    }

    /** Trains until the JIT compiler has gone quiet, and returns the rows that then fill a slice. */
    private long warmUp() {
        long rows = training.batchSize();
        long warmed = 0;
        boolean compiling = true;
        while (compiling && warmed < LONGEST_WARM_UP) {
            long compiledBefore = compilerNanos();
            Moment start = Moment.now();
            Moment spent = Moment.ZERO;
            while (spent.unqueued() < SETTLING) {
                Slice slice = slice(rows, SLICE / 4);
                long fitting = (long) Math.ceil(slice.rowsPerSecond(true) * SLICE / 1e9 / training.batchSize());
                rows = Math.min(4 * rows, fitting * training.batchSize());
                spent = Moment.now().minus(start);
            }
            compiling = warmed == 0 || compilerNanos() - compiledBefore > SETTLED_COMPILER_SHARE * spent.wall();
            warmed += spent.unqueued();
        }
        return rows;
    }

    private static long compilerNanos() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime() * MILLISECOND;
    }

    /** An unsteady stretch, as when the compiler starts again, is tried afresh. */
    private SpeedSample measure(long sliceRows) {
        Stretch steadiest = stretch(sliceRows);
        for (int tries = 1; tries < MOST_STRETCHES && steadiest.spread() > STEADY_SPREAD; tries++) {
            Stretch another = stretch(sliceRows);
            steadiest = another.spread() < steadiest.spread() ? another : steadiest;
        }
        double rowsPerSecond = ofFasterHalf(steadiest.rowRates());
        double unitsPerSecond = ofFasterHalf(steadiest.unitRates());
        return new SpeedSample(
                unitsPerSecond / rowsPerSecond, rowsPerSecond, unitsPerSecond, sliceRows, steadiest.crowded());
    }

    private Stretch stretch(long sliceRows) {
        // Speed depends on the weights, through their zeros, so every sample covers the same steps.
        training.restart();
        List<Slice> slices = new ArrayList<>();
        Moment trained = Moment.ZERO;
        long queuedBefore = Moment.queuedInProcess();
        while (slices.size() < SLICES && (slices.size() < LEAST_SLICES || trained.unqueued() < LONGEST_STRETCH)) {
            Slice slice = slice(sliceRows, Long.MAX_VALUE);
            slices.add(slice);
            trained = trained.plus(slice.training());
        }
        boolean crowded = threads > 1 && Moment.queuedInProcess() - queuedBefore > CROWDED_SHARE * trained.wall();
        // Waiting for a core can be taken out only where this thread did the work, not a pool or another process.
        boolean own = threads == 1 && 2 * trained.running() > trained.unqueued();
        return new Stretch(
                slices.stream()
                        .mapToDouble(slice -> slice.rowsPerSecond(own))
                        .sorted()
                        .toArray(),
                slices.stream()
                        .mapToDouble(slice -> slice.unitsPerSecond(own))
                        .sorted()
                        .toArray(),
                crowded);
    }

    private Slice slice(long leastRows, long longestCalibration) {
        Moment start = Moment.now();
        long rows = training.train(leastRows);
        Moment between = Moment.now();
        Moment trained = between.minus(start);
        long units = calibration.runFor(Math.min(longestCalibration, trained.wall()));
        return new Slice(rows, trained, units, Moment.now().minus(between));
    }

    /** A disturbance only ever slows a slice. */
    private static double ofFasterHalf(double[] sortedRates) {
        return Arrays.stream(sortedRates, sortedRates.length / 2, sortedRates.length)
                .average()
                .orElseThrow();
    }
}
