package dev.lockstep.api.model;

import java.io.Serializable;
import java.util.List;

/**
 * A layer in its model, where its shapes and tensors are known. Shapes are those of one row.
 *
 * @param index its position among all of the model's layers, counted from 0
 */
public record BuiltLayer(
        int index, Layer layer, List<Integer> inputShape, List<Integer> outputShape, List<Tensor> parameters)
        implements Serializable {

    public int inputs() {
        return Tensor.sizeOf(inputShape);
    }

    public int outputs() {
        return Tensor.sizeOf(outputShape);
    }

    public Tensor weight() {
        return tensor(Tensor.Role.WEIGHT);
    }

    public Tensor bias() {
        return tensor(Tensor.Role.BIAS);
    }

    private Tensor tensor(Tensor.Role role) {
        for (Tensor tensor : parameters) {
            if (tensor.role() == role) {
                return tensor;
            }
        }
        throw new IllegalStateException(layer + " has no " + role + " tensor");
    }
}
