package dev.lockstep.ejml;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;

/**
 * Records how each node was made, then replays the record backwards. A node is recorded before every use of it, so its
 * gradient is complete by the time that it is passed on.
 */
final class Tape {
    /** One operand of an operation. {@code pullBack} turns the result's gradient into a term of the operand's. */
    record Operand(Node node, UnaryOperator<FMatrixRMaj> pullBack) {}

    private record Entry(Node result, Operand operand) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<FMatrixRMaj> matrices = new ArrayList<>();
    private int matricesInUse;

    /** Forgets the expression. Its matrices are lent again, so a training step allocates none. */
    void clear() {
        entries.clear();
        matricesInUse = 0;
    }

    /** A matrix with arbitrary contents, the caller's until {@link #clear}. */
    FMatrixRMaj matrix(int rows, int columns) {
        if (matricesInUse == matrices.size()) {
            matrices.add(new FMatrixRMaj(rows, columns));
        }
        FMatrixRMaj matrix = matrices.get(matricesInUse++);
        matrix.reshape(rows, columns);
        return matrix;
    }

    FMatrixRMaj matrixLike(FMatrixRMaj model) {
        return matrix(model.numRows, model.numCols);
    }

    Node record(FMatrixRMaj value, Operand... operands) {
        boolean varies = false;
        for (Operand operand : operands) {
            varies |= operand.node().varies;
        }
        Node result = new Node(value, varies);
        for (Operand operand : operands) {
            if (operand.node().varies) {
                entries.add(new Entry(result, operand));
            }
        }
        return result;
    }

    /** Gives every node that {@code root} depends on the gradient of the sum of {@code root}'s elements. */
    void backward(Node root) {
        FMatrixRMaj ones = matrixLike(root.value);
        ones.fill(1);
        root.gradient = ones;
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            FMatrixRMaj upstream = entry.result().gradient;
            if (upstream != null) {
                accumulate(entry.operand().node(), entry.operand().pullBack().apply(upstream));
            }
        }
    }

    private void accumulate(Node node, FMatrixRMaj term) {
        node.gradient = node.gradient == null ? term : CommonOps_FDRM.add(node.gradient, term, matrixLike(term));
    }
}
