package dev.lockstep.fairness;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A ReLU network with plain SGD on random rows. Neither library's speed depends on the values. */
record Workload(Setup setup, int batchSize) {
    static final double LEARNING_RATE = 0.01;
    private static final int BATCHES = 16;

    /** From text such as {@code 784-256-10/256}. */
    static Workload parse(String text) {
        String[] parts = text.split("/", -1);
        List<Integer> widths =
                Arrays.stream(parts[0].split("-", -1)).map(Integer::valueOf).toList();
        int batchSize = Integer.parseInt(parts[1]);
        Network network = new Network(widths, Activation.RELU, Loss.CROSS_ENTROPY);
        Random random = new Random(1);
        int rows = BATCHES * batchSize;
        Dataset data = new Dataset(
                network.inputs(),
                normal(random, rows * network.inputs(), 1),
                random.ints(rows, 0, network.outputs()).toArray());
        float[] parameters = normal(random, network.parameterCount(), 0.03);
        int threads = Runtime.getRuntime().availableProcessors();
        return new Workload(new Setup(network, Optimizer.Sgd.PLAIN, parameters, data, threads), batchSize);
    }

    int[][] batches() {
        return IntStream.range(0, BATCHES)
                .mapToObj(batch -> IntStream.range(0, batchSize)
                        .map(i -> i * BATCHES + batch)
                        .toArray())
                .toArray(int[][]::new);
    }

    private static float[] normal(Random random, int count, double deviation) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian(0, deviation);
        }
        return values;
    }
}
