package dev.lockstep.conformance;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CrossCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.TrainingPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A training on made-up data, all of it fixed by these values.
 *
 * @param zeroShare the share of the features that are zero
 * @param featureScale the standard deviation of the others; below 1 it scales the biases too
 * @param weightScale multiplies He's standard deviation; 0 starts every parameter at zero
 */
public record Scenario(
        Model model,
        Optimizer optimizer,
        double learningRate,
        int rows,
        int batchSize,
        int epochs,
        double zeroShare,
        double featureScale,
        double weightScale,
        int threads,
        long seed) {

    private static final int[] WIDTHS = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 48, 63, 64, 65, 100, 130};
    private static final int[] BATCH_SIZES = {1, 2, 3, 4, 5, 7, 8, 13, 16, 17, 32, 50, 64, 100};

    /** Two epochs of two whole batches and a short one, on ordinary numbers. */
    public static Scenario of(Network network, Optimizer optimizer, int batchSize) {
        double rate = optimizer instanceof Optimizer.Adam ? 0.01 : 0.1;
        return new Scenario(
                Model.of(network), optimizer, rate, 2 * batchSize + (batchSize + 2) / 3, batchSize, 2, 0.3, 1, 1, 2, 1);
    }

    /** Any shape, activation, loss and optimizer, on numbers from tiny to large enough to diverge. */
    public static Scenario random(long seed) {
        // Neighbouring seeds give Random nearly the same first draws.
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        boolean perceptron = random.nextInt(10) == 0;
        List<Integer> widths = new ArrayList<>();
        for (int layers = perceptron ? 1 : 1 + random.nextInt(4); layers > 0; layers--) {
            widths.add(WIDTHS[random.nextInt(WIDTHS.length)]);
        }
        widths.add(perceptron ? 1 : 2 + random.nextInt(18));
        Activation activation = List.of(Activation.values()).get(random.nextInt(Activation.values().length));
        double decay = oneOf(random, 0, 0, 1e-4, 0.05);
        Optimizer optimizer = random.nextBoolean()
                ? new Optimizer.Sgd(oneOf(random, 0, 0, 0.5, 0.9), decay)
                : new Optimizer.Adam(decay, random.nextBoolean());
        int batchSize = BATCH_SIZES[random.nextInt(BATCH_SIZES.length)];
        return new Scenario(
                Model.of(new Network(widths, activation, perceptron ? Loss.PERCEPTRON : Loss.CROSS_ENTROPY)),
                optimizer,
                oneOf(random, 0.01, 0.1, 1, 1, 10) * (optimizer instanceof Optimizer.Adam ? 0.01 : 0.1),
                1 + random.nextInt(6 * batchSize),
                batchSize,
                1 + random.nextInt(6),
                oneOf(random, 0, 0, 0.5, 0.9),
                oneOf(random, 1, 1, 1, 1e-4, 30),
                oneOf(random, 1, 1, 1, 1, 0.01, 3, 0),
                1 + random.nextInt(3),
                seed);
    }

    public Scenario scaled(double features, double weights) {
        return new Scenario(
                model, optimizer, learningRate, rows, batchSize, epochs, zeroShare, features, weights, threads, seed);
    }

    public ModelSetup setup() {
        Random random = new Random(seed);
        float[] parameters = new float[model.parameterCount()];
        for (BuiltLayer layer : model.trainableLayers()) {
            double weightDeviation =
                    weightScale * Math.sqrt(2.0 / layer.weight().fanIn());
            for (Tensor tensor : layer.parameters()) {
                double deviation =
                        weightDeviation * (tensor.role() == Tensor.Role.BIAS ? Math.min(1, featureScale) : 1);
                for (int p = tensor.offset(); p < tensor.end() && weightScale != 0; p++) {
                    parameters[p] = (float) (deviation * random.nextGaussian());
                }
            }
        }
        float[] features = new float[rows * model.inputs()];
        for (int i = 0; i < features.length; i++) {
            features[i] = random.nextDouble() < zeroShare ? 0 : (float) (featureScale * random.nextGaussian());
        }
        int[] labels = random.ints(rows, 0, Math.max(2, model.outputs())).toArray();
        return new ModelSetup(model, optimizer, parameters, new Dataset(model.inputs(), features, labels), threads);
    }

    /** Shuffled anew, and at a lower rate, in each epoch. */
    public TrainingPlan plan() {
        return new TrainingPlan(epochs, batchSize, this::order, epoch -> learningRate / (1 + epoch));
    }

    public CheckResult check(Implementation implementation, Depth depth) {
        return CrossCheck.run(ModelImplementation.of(implementation), setup(), plan(), depth);
    }

    private int[] order(int epoch) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows).boxed().toList());
        Collections.shuffle(order, new Random(seed + epoch));
        return order.stream().mapToInt(Integer::intValue).toArray();
    }

    private static double oneOf(Random random, double... values) {
        return values[random.nextInt(values.length)];
    }
}
