package dev.lockstep.training.speed;

import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.TrainingLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Short runs whose results are thrown away, so that the runs after them are timed on compiled code. They go through the
 * real training loop, on as many rows and epochs as keep each of them short.
 */
public final class WarmUpRuns implements Progress {
    private static final long SHORT_RUN_NANOS = Duration.ofMillis(100).toNanos();

    private record Pass(int rows, double seconds) {}

    private final ModelImplementation implementation;
    private final TrainJob job;
    private final DataFile file;
    private final List<Pass> passes = new ArrayList<>();
    private long batches = 1;
    private int epochs = 1;
    private long opened;

    private WarmUpRuns(ModelImplementation implementation, TrainJob job, DataFile file) {
        this.implementation = implementation;
        this.job = job;
        this.file = file;
    }

    /** Returns the seconds that starting cold cost: opening the first trainer, and training below the final pace. */
    public static double run(ModelImplementation implementation, TrainJob job, DataFile file, Duration limit) {
        WarmUpRuns runs = new WarmUpRuns(implementation, job, file);
        long started = System.nanoTime();
        WarmUp.repeat(runs::next, limit);
        return (runs.opened - started) / 1e9 + runs.secondsLost();
    }

    private long next() {
        DataShape all = file.shape();
        int rows = rows();
        double share = (double) rows / all.trainRows();
        DataShape part = new DataShape(
                all.features(),
                all.classes(),
                rows,
                (int) Math.ceil(share * all.validationRows()),
                (int) Math.ceil(share * all.testRows()),
                all.imageWidth());
        Recipe recipe = job.recipe().withEpochs(epochs);
        long started = System.nanoTime();
        TrainingLoop.run(
                implementation,
                TrainJob.whole(job.dataFile(), recipe, job.seed(), job.threads(), false),
                new DataFile(part, file.data()),
                this);
        long nanos = System.nanoTime() - started;
        if (nanos < SHORT_RUN_NANOS) {
            if (rows < all.trainRows()) {
                batches *= 4;
            } else {
                epochs = Math.min(2 * epochs, job.recipe().epochs());
            }
        }
        return nanos;
    }

    /** Ends on the same short batch as a whole epoch, because some libraries compile for each shape. */
    private int rows() {
        int all = file.shape().trainRows();
        int batchSize = job.recipe().batchSize();
        return (int) Math.min(all, batches * batchSize + all % batchSize);
    }

    private double secondsLost() {
        double[] latePaces = passes.subList(passes.size() * 3 / 4, passes.size()).stream()
                .mapToDouble(pass -> pass.seconds() / pass.rows())
                .sorted()
                .toArray();
        double secondsPerRow = latePaces[latePaces.length / 2];
        return Math.max(
                0,
                passes.stream()
                        .mapToDouble(pass -> pass.seconds() - secondsPerRow * pass.rows())
                        .sum());
    }

    @Override
    public void started(Platform platform) {
        if (passes.isEmpty()) {
            opened = System.nanoTime();
        }
    }

    @Override
    public void epochDone(Epoch epoch) {
        passes.add(new Pass(rows(), epoch.trainSeconds()));
    }
}
