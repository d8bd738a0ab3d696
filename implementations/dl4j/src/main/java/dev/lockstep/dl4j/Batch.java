package dev.lockstep.dl4j;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import java.nio.FloatBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Native arrays for a fixed number of rows, filled again for each step. */
final class Batch implements AutoCloseable {
    final INDArray features;

    /** One-hot rows, or the perceptron's -1 and +1. */
    final INDArray targets;

    private final Network network;
    private final int size;
    private final FloatBuffer featureMemory;
    private final FloatBuffer targetMemory;

    Batch(Network network, int size) {
        this.network = network;
        this.size = size;
        features = Nd4j.createUninitialized(DataType.FLOAT, size, network.inputs());
        targets = Nd4j.createUninitialized(DataType.FLOAT, size, network.outputs());
        featureMemory = Buffers.of(features);
        targetMemory = Buffers.of(targets);
    }

    void fill(Dataset data, int[] rows, int from) {
        featureMemory.clear();
        targetMemory.clear();
        for (int i = from; i < from + size; i++) {
            featureMemory.put(data.features(), rows[i] * data.width(), data.width());
            int label = data.labels()[rows[i]];
            if (network.loss() == Loss.PERCEPTRON) {
                targetMemory.put(2 * label - 1);
            } else {
                for (int output = 0; output < network.outputs(); output++) {
                    targetMemory.put(output == label ? 1 : 0);
                }
            }
        }
    }

    @Override
    public void close() {
        features.close();
        targets.close();
    }
}
