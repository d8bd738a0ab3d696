package dev.lockstep.scratch;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A batch and a short one on rows that are sparse at one end and dense at the other. */
record Problem(List<Integer> widths, Activation activation, Optimizer optimizer, int batchSize) {
    /** Between them: every kernel at every vector width, ragged edges, halved inputs and a batch of two slabs. */
    static final List<Problem> ALL = List.of(
            new Problem(List.of(270, 130, 10), Activation.RELU, Optimizer.Sgd.PLAIN, 70),
            new Problem(List.of(65, 49, 100, 17, 3), Activation.RELU, new Optimizer.Sgd(0.9, 0.01), 33),
            new Problem(List.of(31, 30, 13, 9), Activation.TANH, new Optimizer.Adam(0.01, true), 261),
            new Problem(List.of(3, 129, 2), Activation.SIGMOID, new Optimizer.Adam(0.01, false), 1));

    Setup setup(int threads) {
        Random random = new Random(widths.hashCode());
        Network network = new Network(widths, activation, Loss.CROSS_ENTROPY);
        float[] features = new float[rows().length * network.inputs()];
        for (int i = 0; i < features.length; i++) {
            boolean zero = random.nextInt(network.inputs()) > i % network.inputs();
            features[i] = zero ? 0 : Math.abs((float) random.nextGaussian());
        }
        float[] parameters = new float[network.parameterCount()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = (float) (0.1 * random.nextGaussian());
        }
        int[] labels = random.ints(rows().length, 0, network.outputs()).toArray();
        return new Setup(network, optimizer, parameters, new Dataset(network.inputs(), features, labels), threads);
    }

    int[] rows() {
        int[] rows = new int[batchSize + batchSize / 3 + 1];
        Arrays.setAll(rows, position -> rows.length - 1 - position);
        return rows;
    }

    float[] logits() {
        return new float[rows().length * widths.getLast()];
    }

    /** The logits in training, the logits after it, and the parameters. */
    float[][] solve(Kernels kernels, int threads) {
        try (Trainer trainer = new ScratchTrainer(setup(threads), kernels)) {
            float[] during = logits();
            float[] after = logits();
            trainer.train(rows(), batchSize, optimizer instanceof Optimizer.Adam ? 0.001 : 0.1, during);
            trainer.predict(rows(), after);
            return new float[][] {during, after, trainer.parameters()};
        }
    }
}
