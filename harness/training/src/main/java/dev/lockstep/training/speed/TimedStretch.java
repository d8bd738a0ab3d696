package dev.lockstep.training.speed;

import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.Draws;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.speed.Stopwatch.Lap;

/**
 * Warms a trainer, then times slices of training in turn with the two calibrations. Every slice counts, so garbage
 * collections and stalls are part of the cost.
 */
public final class TimedStretch {
    private static final long MILLISECOND = 1_000_000;
    private static final int SLICES = 120;
    private static final int LEAST_SLICES = 8;

    /** Long enough to hold several pauses that come 200 ms apart. */
    private static final long SHORTEST_STRETCH = 1200 * MILLISECOND;

    private static final long LONGEST_PLANNED_STRETCH = 4000 * MILLISECOND;

    /** Ends a stretch early where one batch takes much longer than a slice should. */
    private static final long LONGEST_STRETCH = 6000 * MILLISECOND;

    private static final long WARM_UP_SLICE = 20 * MILLISECOND;
    private static final long CALIBRATION_SLICE = 4 * MILLISECOND;
    private static final int CALIBRATION_WARM_UPS = 20;
    private static final double CROWDED_SHARE = 0.1;

    private final EndlessTraining training;
    private final Calibration calibration = new Calibration();
    private final MemoryCalibration memory = new MemoryCalibration();
    private final int threads;

    private Stopwatch stopwatch = new Stopwatch();
    private Lap rows = Lap.NONE;
    private Lap units = Lap.NONE;
    private Lap loads = Lap.NONE;

    /** A moving average over the warm-up's slices. */
    private double nanosPerRow = Double.POSITIVE_INFINITY;

    private TimedStretch(EndlessTraining training, int threads) {
        this.training = training;
        this.threads = threads;
    }

    public static SpeedSample run(ModelImplementation implementation, SpeedJob job, DataFile file) {
        Recipe recipe = job.recipe();
        float[] initial = Draws.initialParameters(recipe, job.seed());
        ModelSetup setup =
                new ModelSetup(recipe.model(), recipe.optimizer(), initial.clone(), file.data(), job.threads());
        try (Trainer trainer = implementation.open(setup)) {
            int rows = file.shape().trainRows();
            TimedStretch stretch =
                    new TimedStretch(new EndlessTraining(trainer, recipe, job.seed(), initial, rows), job.threads());
            long fittingRows = stretch.warmUp();
            return stretch.measure(job.sliceRows() > 0 ? job.sliceRows() : fittingRows);
        }
    }

    /**
     * Returns the rows for a slice. A process that is slow to warm up is timed for longer, since a longer sample is then
     * cheaper than another one, and large libraries are the ones with rare, long pauses.
     */
    private long warmUp() {
        // Where one batch takes seconds, the calibrations' turns between slices are too few to get them compiled.
        for (int turn = 0; turn < CALIBRATION_WARM_UPS; turn++) {
            calibrate();
        }
        long warmUpNanos = WarmUp.repeat(this::warmUpSlice, WarmUp.USUAL_LIMIT);
        return rowsIn(Math.clamp(warmUpNanos, SHORTEST_STRETCH, LONGEST_PLANNED_STRETCH) / SLICES);
    }

    private long warmUpSlice() {
        Lap slice = slice(rowsIn(WARM_UP_SLICE));
        double latest = (double) nanos(slice) / slice.amount();
        nanosPerRow = Math.min(latest * 2, 0.8 * nanosPerRow + 0.2 * latest);
        return nanos(slice);
    }

    /** In whole batches, and at least one. */
    private long rowsIn(long nanos) {
        return Math.max(1, Math.round(nanos / nanosPerRow / training.batchSize())) * training.batchSize();
    }

    private SpeedSample measure(long sliceRows) {
        // Speed depends on the weights, through their zeros, so every sample covers the same steps.
        training.restart();
        stopwatch = new Stopwatch();
        rows = Lap.NONE;
        units = Lap.NONE;
        loads = Lap.NONE;
        for (int done = 0; done < SLICES && (done < LEAST_SLICES || nanos(rows) < LONGEST_STRETCH); done++) {
            slice(sliceRows);
        }
        // By CPU time, a pause that the implementation causes during a calibration cannot pass for a slower machine.
        return new SpeedSample(
                1e9 * rows.amount() / nanos(rows),
                1e9 * units.amount() / units.cpu(),
                1e9 * loads.amount() / loads.cpu(),
                sliceRows,
                threads > 1 && rows.queued() + stopwatch.othersQueued() > CROWDED_SHARE * rows.wall());
    }

    private Lap slice(long leastRows) {
        Lap slice = stopwatch.time(() -> training.train(leastRows));
        rows = rows.plus(slice);
        calibrate();
        return slice;
    }

    private void calibrate() {
        units = units.plus(stopwatch.time(() -> calibration.runFor(CALIBRATION_SLICE)));
        loads = loads.plus(stopwatch.time(memory::walk));
    }

    /** Threads that work together wait for each other, so their waits for a core cannot be taken out. */
    private long nanos(Lap training) {
        return Math.max(1, threads == 1 ? training.own() : training.wall());
    }
}
