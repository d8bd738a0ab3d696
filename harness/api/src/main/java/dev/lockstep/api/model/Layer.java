package dev.lockstep.api.model;

import java.io.Serializable;
import java.util.List;

/**
 * One entry of a {@link Model}, which means what the PyTorch module of the same kind does. Shapes are those of one row.
 *
 * <p>The interface is not sealed, so that an implementation's switch over layers still compiles when a kind is added.
 */
public interface Layer extends Serializable {
    /** The word for this kind of layer in specs and reports, such as "dense". */
    String kind();

    default List<Integer> outputShape(List<Integer> input) {
        return input;
    }

    /** The tensors that the optimizer updates, in PyTorch's order. */
    default List<Parameter> parameters(List<Integer> input) {
        return List.of();
    }

    /** The work of one row's forward pass. A layer that only maps each value counts as none. */
    default long multiplyAdds(List<Integer> input) {
        return 0;
    }

    /** A tensor that a layer asks for. The model names it and gives it a place among the parameters. */
    record Parameter(Tensor.Role role, List<Integer> shape) {}

    /** A layer that chooses how many features or channels it puts out, so that the check can try a narrower copy. */
    interface Resizable extends Layer {
        int width();

        Resizable withWidth(int width);
    }

    /** {@code y = x W^T + b}, with {@code W} as {@code [width, inputs]}. */
    record Dense(int width) implements Resizable {
        @Override
        public String kind() {
            return "dense";
        }

        @Override
        public List<Integer> outputShape(List<Integer> input) {
            if (input.size() != 1) {
                throw new IllegalArgumentException("A dense layer takes flat rows, not rows of the shape " + input);
            }
            return List.of(width);
        }

        @Override
        public List<Parameter> parameters(List<Integer> input) {
            return List.of(
                    new Parameter(Tensor.Role.WEIGHT, List.of(width, input.getFirst())),
                    new Parameter(Tensor.Role.BIAS, List.of(width)));
        }

        @Override
        public long multiplyAdds(List<Integer> input) {
            return (input.getFirst() + 1L) * width;
        }

        @Override
        public Dense withWidth(int width) {
            return new Dense(width);
        }
    }

    /** Its slope at 0 is 0. */
    record Relu() implements Layer {
        @Override
        public String kind() {
            return "relu";
        }
    }

    record Sigmoid() implements Layer {
        @Override
        public String kind() {
            return "sigmoid";
        }
    }

    record Tanh() implements Layer {
        @Override
        public String kind() {
            return "tanh";
        }
    }
}
