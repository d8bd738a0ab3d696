package dev.lockstep.ejml;

import org.ejml.data.FMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** A matrix in an expression on a {@link Tape}. */
final class Node {
    final FMatrixRMaj value;

    /** Whether it depends on a variable. No gradient is computed for a node that does not, such as a batch. */
    final boolean varies;

    /** Null until the backward pass reaches this node. Nodes may share one matrix, so it is never changed in place. */
    @Nullable
    FMatrixRMaj gradient;

    Node(FMatrixRMaj value, boolean varies) {
        this.value = value;
        this.varies = varies;
    }

    static Node constant(FMatrixRMaj value) {
        return new Node(value, false);
    }

    static Node variable(FMatrixRMaj value) {
        return new Node(value, true);
    }
}
