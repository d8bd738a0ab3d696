package dev.lockstep.benchmarks;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.Draws;
import dev.lockstep.training.Machine;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.external.ExternalImplementation;
import dev.lockstep.training.speed.BenchJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.ServiceLoader;

/** A spec's network, open on one implementation, with the whole batches of its first epoch. */
public final class Workload implements AutoCloseable {
    /** The system property that names the folder with the {@link BenchJob}. */
    static final String FOLDER = "lockstep.bench";

    private final Recipe recipe;
    private final Implementation implementation;
    private final float[] initial;
    private final Trainer trainer;
    private final int[][] batches;
    private final float[] logits;
    private int next;

    public Workload() throws IOException {
        Path folder = Path.of(System.getProperty(FOLDER));
        BenchJob job = BenchJob.read(folder, BenchJob.class);
        recipe = job.recipe();
        implementation = find(job);
        ModelImplementation general = ModelImplementation.of(implementation);
        Optional<String> objection = general.unsupported(recipe.model(), recipe.optimizer());
        if (objection.isPresent()) {
            throw new UnsupportedOperationException("cannot run this spec: " + objection.get());
        }
        DataFile file = DataFile.read(Path.of(job.dataFile()));
        int[] order = Draws.order(recipe, job.seed(), file.shape().trainRows(), 0);
        int size = Math.min(recipe.batchSize(), order.length);
        batches = new int[order.length / size][];
        Arrays.setAll(batches, batch -> Arrays.copyOfRange(order, batch * size, (batch + 1) * size));
        logits = new float[size * recipe.model().outputs()];
        initial = Draws.initialParameters(recipe, job.seed());
        trainer = general.open(
                new ModelSetup(recipe.model(), recipe.optimizer(), initial.clone(), file.data(), job.threads()));
        BenchJob.write(folder, Machine.platform(implementation.library(), trainer.codePath(), job.threads()));
    }

    private static Implementation find(BenchJob job) {
        if (!job.externalCommand().isEmpty()) {
            return new ExternalImplementation(job.implementation(), job.externalCommand());
        }
        return ServiceLoader.load(Implementation.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(found -> found.name().equals(job.implementation()))
                .findFirst()
                .orElseThrow();
    }

    public Trainer trainer() {
        return trainer;
    }

    /** Back to the initial weights, since how many activations are zero changes with training. */
    void restart() {
        trainer.setParameters(initial);
        trainer.setOptimizerState(OptimizerState.initial(recipe.optimizer(), initial.length));
    }

    public int[] nextBatch() {
        next = (next + 1) % batches.length;
        return batches[next];
    }

    float[] step() {
        return step(recipe.learningRate());
    }

    public float[] step(double learningRate) {
        int[] rows = nextBatch();
        trainer.train(rows, rows.length, learningRate, logits);
        return logits;
    }

    float[] predict() {
        trainer.predict(nextBatch(), logits);
        return logits;
    }

    @Override
    public void close() {
        trainer.close();
        if (implementation instanceof ExternalImplementation external) {
            external.close();
        }
    }
}
