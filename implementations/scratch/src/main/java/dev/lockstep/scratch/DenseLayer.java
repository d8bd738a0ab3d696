package dev.lockstep.scratch;

import dev.lockstep.api.Activation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer's matrices, and the forward and backward passes through it. */
final class DenseLayer {
    /** {@code W} transposed, {@code [inputs, outputs]}: a zero input then skips a whole row. */
    final Panels layout;

    final int weights;
    final Rows output;

    /** The loss's gradient in the outputs before their activation. */
    final Rows delta;

    /** The forward product, whole or in {@link Halves}. */
    final List<Product> forward;

    /** {@code delta * W}, on a second copy of the weights. The first layer needs none. */
    final @Nullable Product backward;

    private final @Nullable Activation activation;
    private final int zeros;

    /**
     * @param parts the inputs, whole or in halves
     * @param activation null for the last layer
     */
    DenseLayer(
            Arena arena,
            int lanes,
            List<Rows> parts,
            Rows output,
            Rows delta,
            @Nullable Activation activation,
            @Nullable DenseLayer below) {
        this.output = output;
        this.delta = delta;
        this.activation = activation;
        int inputs = parts.stream().mapToInt(part -> part.columns).sum();
        int outputs = output.columns;
        layout = new Panels(inputs, outputs, lanes);
        weights = arena.reserve(layout.size());
        Product first = new Product(parts.get(0), layout, weights, true, output);
        // Until the backward pass, delta is free to hold the second half's sum.
        forward = parts.size() == 1
                ? List.of(first)
                : List.of(first, new Product(parts.get(1), layout, weights, false, delta));
        if (below == null) {
            backward = null;
        } else {
            Panels copy = new Panels(outputs, inputs, lanes);
            backward = new Product(delta, copy, arena.reserve(copy.size()), false, below.delta);
        }
        zeros = arena.reserve(output.padded);
    }

    /** Completes the outputs of rows whose forward product is done. */
    void activate(Workspace work, int fromRow, int toRow) {
        if (activation == null) {
            return;
        }
        float[] m = work.floats();
        for (int row = fromRow; row < toRow; row++) {
            int addend = forward.size() > 1 ? delta.at(row, 0) : zeros;
            if (activation == Activation.RELU) {
                work.kernels.relu(m, output.at(row, 0), addend, output.padded);
            } else {
                work.kernels.squash(m, output.at(row, 0), addend, output.padded, activation == Activation.TANH);
            }
        }
        output.findNonZeros(work, fromRow, toRow);
    }

    /** Completes the deltas of rows for which the layer above has done its backward product. */
    void applySlope(Workspace work, int fromRow, int toRow) {
        float[] m = work.floats();
        for (int row = fromRow; row < toRow; row++) {
            if (activation == Activation.RELU) {
                work.kernels.reluSlope(m, delta.at(row, 0), output.at(row, 0), delta.padded);
            } else {
                work.kernels.squashSlope(
                        m, delta.at(row, 0), output.at(row, 0), delta.padded, activation == Activation.TANH);
            }
        }
        delta.findNonZeros(work, fromRow, toRow);
    }

    /** Brings one block of one panel up to date in the backward product's copy of the weights. */
    void mirror(Workspace work, int block, int panel) {
        if (backward == null) {
            return;
        }
        float[] m = work.floats();
        Panels copy = backward.layout();
        int lanes = work.kernels.lanes();
        int width = layout.width(panel);
        int first = block * Sizes.DEPTH;
        int depth = Math.min(Sizes.DEPTH, layout.rows - first);
        System.arraycopy(m, weights + layout.at(panel, first), m, work.spare, depth * width);
        // A product reads its left operand in any order, so one with the identity transposes, faster than a loop does.
        Block product = work.block;
        product.right(Arena.IDENTITY, Arena.LINE);
        product.source(Arena.ZEROS, 0);
        for (int row = 0; row < depth; row += lanes) {
            int copyPanel = (first + row) / copy.fullWidth;
            int target = copy.at(copyPanel, panel * layout.fullWidth) + (first + row) % copy.fullWidth;
            product.shape(layout.used(panel), Math.min(lanes, depth - row), lanes, 1);
            product.left(work.spare + row * width, 1, width);
            product.target(backward.weights() + target, copy.width(copyPanel));
            work.kernels.multiplyNarrow(m, product);
        }
    }
}
