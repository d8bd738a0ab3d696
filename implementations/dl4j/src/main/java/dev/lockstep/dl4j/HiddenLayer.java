package dev.lockstep.dl4j;

import java.util.Collection;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.workspace.ArrayType;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.deeplearning4j.optimize.api.TrainingListener;
import org.jspecify.annotations.Nullable;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** DL4J's dense layer, except that it keeps the forward pass's product, which the stock backward pass computes again. */
final class HiddenLayer extends DenseLayer {
    private static final long serialVersionUID = 1;

    @Override
    public Layer instantiate(
            NeuralNetConfiguration configuration,
            Collection<TrainingListener> listeners,
            int index,
            INDArray parameters,
            boolean initialize,
            DataType type) {
        Layer layer = new Keeping(configuration, type);
        layer.setListeners(listeners);
        layer.setIndex(index);
        layer.setParamsViewArray(parameters);
        layer.setParamTable(initializer().init(configuration, parameters, initialize));
        return layer;
    }

    private static final class Keeping extends org.deeplearning4j.nn.layers.feedforward.dense.DenseLayer {
        private static final long serialVersionUID = 1;
        private @Nullable INDArray kept;

        Keeping(NeuralNetConfiguration configuration, DataType type) {
            super(configuration, type);
        }

        @Override
        protected Pair<INDArray, INDArray> preOutputWithPreNorm(
                boolean training, boolean backward, LayerWorkspaceMgr workspaces) {
            if (backward && kept != null) {
                return new Pair<>(kept, kept);
            }
            Pair<INDArray, INDArray> product = super.preOutputWithPreNorm(training, backward, workspaces);
            // A copy, since the activation works in place. This workspace stays open until the step ends.
            kept = training ? workspaces.dup(ArrayType.ACTIVATIONS, product.getFirst()) : null;
            return product;
        }
    }
}
