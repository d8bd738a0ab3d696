package dev.lockstep.dl4j;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.updater.MultiLayerUpdater;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.IUpdater;

/**
 * Calls {@code fit} once for each batch. DL4J's flat parameters have the harness's layout already, as do Adam's two
 * moments, which follow each other in the updater's state.
 */
final class Dl4jTrainer implements Trainer {
    private static final int PREDICTION_BATCH = 1024;

    private final Network network;
    private final Optimizer optimizer;
    private final Dataset data;
    private final MultiLayerNetwork model;
    private final IUpdater updater;
    private final Map<Integer, Batch> batchesBySize = new HashMap<>();
    private float[] logitsTarget = new float[0];
    private int logitsOffset;

    Dl4jTrainer(Setup setup) {
        network = setup.network();
        optimizer = setup.optimizer();
        data = setup.data();
        model = Models.build(
                network,
                optimizer,
                new LogitLoss(network.loss(), logits -> Buffers.copyRows(logits, logitsTarget, logitsOffset)));
        // All layers share one block. Its settings are changed in place, as setLearningRate rebuilds the whole state.
        updater = ((MultiLayerUpdater) model.getUpdater())
                .getUpdaterBlocks()
                .get(0)
                .getGradientUpdater()
                .getConfig();
        setParameters(setup.parameters());
    }

    @Override
    public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
        updater.setLrAndSchedule(learningRate, null);
        logitsTarget = logits;
        for (int from = 0; from < rows.length; ) {
            Batch batch = gather(rows, from, batchSize);
            logitsOffset = from * network.outputs();
            if (updater instanceof Adam adam) {
                // DL4J adds epsilon before the bias correction, and PyTorch after it.
                double correction = 1 - Math.pow(Optimizer.Adam.BETA2, model.getIterationCount() + 1.0);
                adam.setEpsilon(Optimizer.Adam.EPSILON * Math.sqrt(correction));
            }
            model.fit(batch.features, batch.targets);
            from += batch.features.rows();
        }
    }

    @Override
    public void predict(int[] rows, float[] logits) {
        for (int from = 0; from < rows.length; from += PREDICTION_BATCH) {
            try (INDArray outputs = model.output(gather(rows, from, PREDICTION_BATCH).features)) {
                Buffers.copyRows(outputs, logits, from * network.outputs());
            }
        }
    }

    private Batch gather(int[] rows, int from, int limit) {
        Backend.collectIfDue(network.layers());
        Batch batch =
                batchesBySize.computeIfAbsent(Math.min(limit, rows.length - from), size -> new Batch(network, size));
        batch.fill(data, rows, from);
        return batch;
    }

    @Override
    public float[] parameters() {
        float[] values = new float[network.parameterCount()];
        Buffers.of(model.params()).get(values);
        return values;
    }

    @Override
    public void setParameters(float[] values) {
        Buffers.of(model.params()).put(values);
    }

    @Override
    public OptimizerState optimizerState() {
        OptimizerState state = OptimizerState.initial(optimizer, network.parameterCount());
        if (state.firstMoment().length > 0) {
            Buffers.of(model.getUpdater().getStateViewArray())
                    .get(state.firstMoment())
                    .get(state.secondMoment());
        }
        return new OptimizerState(model.getIterationCount(), state.firstMoment(), state.secondMoment());
    }

    @Override
    public void setOptimizerState(OptimizerState state) {
        model.setIterationCount(Math.toIntExact(state.steps()));
        if (state.firstMoment().length > 0) {
            Buffers.of(model.getUpdater().getStateViewArray())
                    .put(state.firstMoment())
                    .put(state.secondMoment());
        }
    }

    @Override
    public void close() {
        batchesBySize.values().forEach(Batch::close);
        batchesBySize.clear();
        // Not model.close(), which runs a full garbage collection and drops the workspaces of the thread's other
        // models.
        Stream.of(
                        model.params(),
                        model.getFlattenedGradients(),
                        model.getUpdater().getStateViewArray())
                .filter(array -> array != null && array.closeable())
                .forEach(INDArray::close);
    }
}
