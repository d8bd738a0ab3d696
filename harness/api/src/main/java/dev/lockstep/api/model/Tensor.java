package dev.lockstep.api.model;

import java.io.Serializable;
import java.util.List;

/**
 * One tensor of a model's parameters, which all travel in one array. Its values are in row-major order.
 *
 * @param name as {@code torch.nn.Sequential} names it, such as {@code 2.weight}
 * @param start how many parameters come before it
 */
public record Tensor(String name, Role role, List<Integer> shape, long start) implements Serializable {
    public enum Role {
        /** Shaped {@code [outputs, inputs, ...]}, and drawn at random before training. */
        WEIGHT,
        BIAS
    }

    /** The index of its first value among the parameters. */
    public int offset() {
        return Math.toIntExact(start);
    }

    /** The index just after its last value. */
    public int end() {
        return Math.addExact(offset(), size());
    }

    public int size() {
        return sizeOf(shape);
    }

    public static int sizeOf(List<Integer> shape) {
        return Math.toIntExact(elements(shape));
    }

    /** How many of a weight tensor's values feed each output. */
    public int fanIn() {
        return size() / shape.get(0);
    }

    /** How many of a weight tensor's values each input feeds. */
    public int fanOut() {
        return size() / shape.get(1);
    }

    static long elements(List<Integer> shape) {
        long elements = 1;
        for (int size : shape) {
            elements = Math.multiplyExact(elements, size);
        }
        return elements;
    }
}
