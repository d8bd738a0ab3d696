package dev.lockstep.api;

import java.io.Serializable;
import java.util.List;

/**
 * A fully connected network. Layer {@code l}, counted from 0, is {@code z = x W^T + b}.
 *
 * <p>All parameters travel in one array: for each layer in turn, {@code W} as {@code [out, in]} row-major, then {@code b}.
 *
 * @param widths the inputs, each hidden layer, then the outputs
 */
public record Network(List<Integer> widths, Activation activation, Loss loss) implements Serializable {
    public Network {
        widths = List.copyOf(widths);
        if (widths.size() < 2 || widths.stream().anyMatch(width -> width < 1)) {
            throw new IllegalArgumentException("A network needs at least two positive widths, not " + widths);
        }
    }

    public int layers() {
        return widths.size() - 1;
    }

    public int inputs() {
        return widths.get(0);
    }

    public int outputs() {
        return widths.get(layers());
    }

    public int fanIn(int layer) {
        return widths.get(layer);
    }

    public int fanOut(int layer) {
        return widths.get(layer + 1);
    }

    public int weightOffset(int layer) {
        int offset = 0;
        for (int earlier = 0; earlier < layer; earlier++) {
            offset = Math.addExact(offset, Math.multiplyExact(fanIn(earlier) + 1, fanOut(earlier)));
        }
        return offset;
    }

    public int biasOffset(int layer) {
        return weightOffset(layer) + fanIn(layer) * fanOut(layer);
    }

    public int parameterCount() {
        return weightOffset(layers());
    }
}
