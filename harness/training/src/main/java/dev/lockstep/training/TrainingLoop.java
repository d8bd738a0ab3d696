package dev.lockstep.training;

import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.training.Checkpoint.Best;
import dev.lockstep.training.Outcome.Ending;
import dev.lockstep.training.Outcome.Mistake;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one training loop. It owns the order, the clock and the metrics; the trainer owns the arithmetic. */
public final class TrainingLoop {
    private final TrainJob job;
    private final Recipe recipe;
    private final DataFile file;
    private final Trainer trainer;
    private final Predictions train;
    private final Predictions validation;
    private final Predictions test;
    private final BoundaryRecorder boundary;
    private int epochsDone;
    private @Nullable Best best;

    private TrainingLoop(TrainJob job, DataFile file, Trainer trainer, float[] initial) {
        this.job = job;
        this.file = file;
        this.trainer = trainer;
        recipe = job.recipe();
        DataShape shape = file.shape();
        train = new Predictions(recipe.model(), file, Draws.range(0, shape.trainRows()));
        validation = new Predictions(recipe.model(), file, Draws.range(shape.trainRows(), shape.validationRows()));
        test = new Predictions(recipe.model(), file, Draws.range(shape.firstTestRow(), shape.testRows()));
        boundary = new BoundaryRecorder(job, shape, initial);
        Checkpoint checkpoint = job.resumeFrom();
        if (checkpoint != null) {
            trainer.setOptimizerState(checkpoint.optimizerState());
            epochsDone = checkpoint.epochsDone();
            best = checkpoint.best();
        }
    }

    public static Outcome run(ModelImplementation implementation, TrainJob job, DataFile file, Progress progress) {
        Recipe recipe = job.recipe();
        Checkpoint checkpoint = job.resumeFrom();
        float[] initial = checkpoint == null ? Draws.initialParameters(recipe, job.seed()) : checkpoint.parameters();
        ModelSetup setup =
                new ModelSetup(recipe.model(), recipe.optimizer(), initial.clone(), file.data(), job.threads());
        try (Trainer trainer = implementation.open(setup)) {
            progress.started(Machine.platform(implementation.library(), trainer.codePath(), job.threads()));
            TrainingLoop loop = new TrainingLoop(job, file, trainer, initial);
            return loop.finish(loop.trainToEnd(progress));
        }
    }

    private Ending trainToEnd(Progress progress) {
        while (true) {
            Epoch epoch = nextEpoch();
            progress.epochDone(epoch);

            if (hasDiverged(epoch)) {
                return Ending.DIVERGED;
            }
            boundary.afterEpoch(epochsDone, trainer);
            if (job.keepBest() || recipe.patience() > 0) {
                keepIfBest(epoch);
            }
            if (train.separated()) {
                return Ending.SEPARATED;
            }
            if (best != null && recipe.patience() > 0 && epochsDone - best.epoch() >= recipe.patience()) {
                return Ending.OUT_OF_PATIENCE;
            }
            if (epochsDone >= recipe.epochs()) {
                return Ending.ALL_EPOCHS;
            }
            if (epochsDone >= job.lastEpoch()) {
                return Ending.PAUSED;
            }
        }
    }

    /** Test rows end no run. Without validation rows, they only prompt a look at what the last update did. */
    private boolean hasDiverged(Epoch epoch) {
        Score after = epoch.validation();
        if (after == null) {
            after = epoch.test().hasDiverged() ? evaluate(train) : epoch.train();
        }
        return !Double.isFinite(epoch.train().loss() + after.loss());
    }

    private Epoch nextEpoch() {
        int rows = file.shape().trainRows();
        // A logit that the trainer fails to write must not pass for last epoch's.
        Arrays.fill(train.logits(), Float.NaN);
        long start = System.nanoTime();
        train.reorder(Draws.order(recipe, job.seed(), rows, epochsDone));
        trainer.train(
                train.rows(), Math.min(recipe.batchSize(), rows), recipe.learningRateAt(epochsDone), train.logits());
        long trained = System.nanoTime();
        Score trainScore = train.score(job.threads());
        Score validationScore = file.shape().validationRows() == 0 ? null : evaluate(validation);
        Score testScore = evaluate(test);
        long evaluated = System.nanoTime();
        epochsDone++;
        return new Epoch(
                epochsDone,
                trainScore,
                validationScore,
                testScore,
                (trained - start) / 1e9,
                (evaluated - trained) / 1e9);
    }

    private Score evaluate(Predictions split) {
        trainer.predict(split.rows(), split.logits());
        return split.score(job.threads());
    }

    private void keepIfBest(Epoch epoch) {
        BestEpoch before = best == null ? BestEpoch.NONE : new BestEpoch(best.epoch(), best.cost());
        BestEpoch now = before.after(epoch, recipe.metric());
        if (now.number() == epoch.number()) {
            best = new Best(now.number(), now.cost(), trainer.parameters(), test.confusion());
        }
    }

    private Outcome finish(Ending ending) {
        float[] last = trainer.parameters();
        Checkpoint checkpoint =
                ending == Ending.PAUSED ? new Checkpoint(epochsDone, last, trainer.optimizerState(), best) : null;
        Best kept = best != null ? best : new Best(epochsDone, Double.NaN, last, test.confusion());
        List<Mistake> mistakes = List.of();
        if (job.illustrated()) {
            if (kept.epoch() != epochsDone) {
                trainer.setParameters(kept.parameters());
                trainer.predict(test.rows(), test.logits());
            }
            mistakes = Mistakes.mostConfident(test, file);
        }
        return new Outcome(
                ending,
                kept.epoch(),
                kept.parameters(),
                kept.confusion(),
                mistakes,
                boundary.finish(trainer, kept.epoch(), kept.parameters()),
                Machine.peakMemoryBytes(),
                checkpoint);
    }
}
