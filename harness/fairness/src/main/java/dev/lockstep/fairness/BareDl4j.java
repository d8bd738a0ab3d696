package dev.lockstep.fairness;

import dev.lockstep.api.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Sgd;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;
import org.nd4j.nativeblas.NativeOpsHolder;

/** A stock network fitted to batches that are already in native memory, under each way to hand out the threads. */
final class BareDl4j {
    private BareDl4j() {}

    static List<Contender> contenders(Workload workload) {
        MultiLayerNetwork model = model(workload.setup().network());
        model.params()
                .assign(Nd4j.createFromArray(workload.setup().parameters()).reshape(1, -1));
        List<DataSet> batches = batches(workload);
        int threads = workload.setup().threads();
        List<Contender> contenders = new ArrayList<>();
        for (int own : new int[] {1, threads}) {
            for (int blas : new int[] {1, threads}) {
                contenders.add(new Contender(
                        "fit, ND4J threads " + own + ", OpenBLAS threads " + blas,
                        () -> useThreads(own, blas),
                        step -> model.fit(batches.get((int) (step % batches.size())))));
            }
        }
        return contenders;
    }

    private static void useThreads(int own, int blas) {
        Nd4j.getEnvironment().setMaxThreads(own);
        Nd4j.getEnvironment().setMaxMasterThreads(own);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(own);
        Nd4j.factory().blas().setMaxThreads(blas);
    }

    private static MultiLayerNetwork model(Network network) {
        NeuralNetConfiguration.ListBuilder layers = new NeuralNetConfiguration.Builder()
                .activation(Activation.RELU)
                .updater(new Sgd(Workload.LEARNING_RATE))
                .list();
        int last = network.layers() - 1;
        for (int layer = 0; layer < last; layer++) {
            layers.layer(new DenseLayer.Builder()
                    .nIn(network.fanIn(layer))
                    .nOut(network.fanOut(layer))
                    .build());
        }
        layers.layer(new OutputLayer.Builder(LossFunction.MCXENT)
                .activation(Activation.SOFTMAX)
                .nIn(network.fanIn(last))
                .nOut(network.outputs())
                .build());
        MultiLayerNetwork model = new MultiLayerNetwork(layers.build());
        model.init();
        return model;
    }

    private static List<DataSet> batches(Workload workload) {
        var data = workload.setup().data();
        INDArray features = Nd4j.createFromArray(data.features()).reshape(data.rows(), data.width());
        INDArray targets = Nd4j.zeros(
                DataType.FLOAT, data.rows(), workload.setup().network().outputs());
        for (int row = 0; row < data.rows(); row++) {
            targets.putScalar(row, data.labels()[row], 1);
        }
        return Arrays.stream(workload.batches())
                .map(rows -> new DataSet(
                        features.getRows(rows).dup('c'), targets.getRows(rows).dup('c')))
                .toList();
    }
}
