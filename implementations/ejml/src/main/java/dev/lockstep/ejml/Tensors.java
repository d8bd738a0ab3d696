package dev.lockstep.ejml;

import dev.lockstep.api.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;

/**
 * Converts between the flat layout and a list of matrices: each layer's weights, then its bias as one row. Weights are
 * held as {@code [in, out]}, which makes the forward product EJML's fastest kind.
 */
final class Tensors {
    private Tensors() {}

    /** An empty array, which stands for optimizer state that is not kept, gives an empty list. */
    static List<FMatrixRMaj> split(Network network, float[] flat) {
        List<FMatrixRMaj> tensors = new ArrayList<>();
        for (int layer = 0; flat.length > 0 && layer < network.layers(); layer++) {
            float[] weights = Arrays.copyOfRange(flat, network.weightOffset(layer), network.biasOffset(layer));
            float[] bias = Arrays.copyOfRange(flat, network.biasOffset(layer), network.weightOffset(layer + 1));
            tensors.add(CommonOps_FDRM.transpose(FMatrixRMaj.wrap(bias.length, network.fanIn(layer), weights), null));
            tensors.add(FMatrixRMaj.wrap(1, bias.length, bias));
        }
        return tensors;
    }

    static float[] join(List<FMatrixRMaj> tensors) {
        float[] flat =
                new float[tensors.stream().mapToInt(FMatrixRMaj::getNumElements).sum()];
        int offset = 0;
        for (FMatrixRMaj tensor : tensors) {
            // A row and its transpose have the same elements in the same order, so biases need no case of their own.
            System.arraycopy(CommonOps_FDRM.transpose(tensor, null).data, 0, flat, offset, tensor.getNumElements());
            offset += tensor.getNumElements();
        }
        return flat;
    }
}
