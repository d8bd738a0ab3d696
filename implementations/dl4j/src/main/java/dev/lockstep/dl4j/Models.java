package dev.lockstep.dl4j;

import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import java.util.List;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.learning.config.Sgd;
import org.nd4j.linalg.learning.regularization.L2Regularization;
import org.nd4j.linalg.learning.regularization.Regularization;
import org.nd4j.linalg.learning.regularization.WeightDecay;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/** Says a network and its optimizer in DL4J's terms. */
final class Models {
    private Models() {}

    /** With all parameters 0. The trainer sets them, and the learning rate. */
    static MultiLayerNetwork build(Network network, Optimizer optimizer, ILossFunction loss) {
        NeuralNetConfiguration.ListBuilder layers = new NeuralNetConfiguration.Builder()
                .dataType(DataType.FLOAT)
                .seed(0)
                .weightInit(WeightInit.ZERO)
                .activation(activation(network))
                .updater(updater(optimizer))
                .list();
        for (int layer = 0; layer < network.layers(); layer++) {
            FeedForwardLayer dense = layer < network.layers() - 1
                    ? new HiddenLayer()
                    : new OutputLayer.Builder(loss)
                            .activation(Activation.IDENTITY)
                            .build();
            dense.setNIn(network.fanIn(layer));
            dense.setNOut(network.fanOut(layer));
            // On each layer, because DL4J applies a WeightDecay that is set for the whole network twice.
            dense.setRegularization(decay(optimizer));
            dense.setRegularizationBias(decay(optimizer));
            layers.layer(dense);
        }
        MultiLayerNetwork model = new MultiLayerNetwork(layers.build());
        model.init();
        model.initGradientsView();
        return model;
    }

    private static Activation activation(Network network) {
        return switch (network.activation()) {
            case RELU -> Activation.RELU;
            case SIGMOID -> Activation.SIGMOID;
            case TANH -> Activation.TANH;
        };
    }

    private static IUpdater updater(Optimizer optimizer) {
        return switch (optimizer) {
            case Optimizer.Sgd sgd -> sgd.momentum() == 0 ? new Sgd(1) : new MomentumSgd(sgd.momentum(), 1);
            case Optimizer.Adam _ -> new Adam(1, Optimizer.Adam.BETA1, Optimizer.Adam.BETA2, Optimizer.Adam.EPSILON);
        };
    }

    private static List<Regularization> decay(Optimizer optimizer) {
        if (optimizer.weightDecay() == 0) {
            return List.of();
        }
        return List.of(
                optimizer instanceof Optimizer.Adam adam && adam.decoupled()
                        ? new WeightDecay(adam.weightDecay(), true)
                        : new L2Regularization(optimizer.weightDecay()));
    }
}
