package dev.lockstep.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import java.util.List;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.updater.MultiLayerUpdater;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;

/** What the implementation assumes of DL4J, and the reasons for each departure from its stock pieces. */
class Dl4jFactsTest {
    private static final Network NETWORK = new Network(List.of(3, 2, 4), Activation.RELU, Loss.CROSS_ENTROPY);

    @Test
    void theNamedVersionIsTheOneOnTheClassPath() {
        String version = new Dl4jImplementation().library().split(" ", -1)[1];

        assertThat(MultiLayerNetwork.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .endsWith("deeplearning4j-nn-" + version + ".jar");
    }

    @Test
    void flatParametersAreALiveViewInTheHarnessLayout() {
        MultiLayerNetwork model = model(Optimizer.Sgd.PLAIN);
        int input = 2;
        int output = 1;
        Buffers.of(model.params()).put(output * 3 + input, 7).put(NETWORK.biasOffset(1) + 3, 9);

        assertThat(model.getParam("0_W").getFloat(input, output)).isEqualTo(7);
        assertThat(model.getParam("1_b").getFloat(3)).isEqualTo(9);
    }

    @Test
    void allLayersShareOneUpdaterBlock() {
        for (Optimizer optimizer :
                List.of(Optimizer.Sgd.PLAIN, new Optimizer.Sgd(0.9, 0.1), new Optimizer.Adam(0.1, true))) {
            assertThat(((MultiLayerUpdater) model(optimizer).getUpdater()).getUpdaterBlocks())
                    .hasSize(1);
        }
    }

    @Test
    void stockAdamAddsEpsilonBeforeItsBiasCorrection() {
        INDArray gradient = Nd4j.createFromArray(1e-8f, 1e-8f);
        new Adam(1).instantiate(Nd4j.zeros(DataType.FLOAT, 4), true).applyUpdater(gradient, 0, 0);

        // PyTorch's step would be 1/2.
        assertThat(gradient.getDouble(0)).isCloseTo(1 / (1 + Math.sqrt(1000)), within(1e-5));
    }

    @Test
    void weightDecaySetForTheWholeNetworkReachesEachLayerTwice() {
        DenseLayer layer = new DenseLayer.Builder().nIn(1).nOut(1).build();
        new NeuralNetConfiguration.Builder()
                .weightDecay(0.1)
                .list()
                .layer(layer)
                .build();

        assertThat(layer.getRegularization()).hasSize(2);
    }

    @Test
    void theThreadsGoToOpenBlas() {
        for (int threads : new int[] {2, 1}) {
            Backend.configure(threads);

            assertThat(Nd4j.factory().blas().getMaxThreads()).isEqualTo(threads);
            assertThat(Nd4j.getEnvironment().maxMasterThreads()).isEqualTo(1);
        }
    }

    private static MultiLayerNetwork model(Optimizer optimizer) {
        return Models.build(NETWORK, optimizer, new LogitLoss(NETWORK.loss(), logits -> {}));
    }
}
