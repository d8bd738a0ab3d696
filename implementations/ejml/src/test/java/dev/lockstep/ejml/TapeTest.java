package dev.lockstep.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_FDRM;
import org.junit.jupiter.api.Test;

class TapeTest {
    private final Tape tape = new Tape();
    private final Operations operations = new Operations(tape, 1);

    @Test
    void aNodeUsedSeveralTimesGetsTheSumOfItsTerms() {
        Node x = Node.variable(scalar(3));
        Node square = operations.multiply(x, x);
        Node sum = operations.addRow(operations.multiply(square, square), square);
        tape.backward(operations.addRow(sum, x));

        // x^4 + x^2 + x
        assertThat(x.gradient.get(0)).isEqualTo(4 * 27 + 2 * 3 + 1);
        assertThat(square.gradient.get(0)).isEqualTo(2 * 9 + 1);
        assertThat(sum.gradient.get(0)).isEqualTo(1);
    }

    @Test
    void constantsAndUnusedBranchesGetNoGradient() {
        Node constant = Node.constant(scalar(2));
        Node used = Node.variable(scalar(5));
        Node unused = Node.variable(scalar(7));
        operations.multiply(used, unused);
        tape.backward(operations.multiply(constant, used));

        assertThat(used.gradient.get(0)).isEqualTo(2);
        assertThat(constant.gradient).isNull();
        assertThat(unused.gradient).isNull();
    }

    @Test
    void reluHasNoSlopeAtZero() {
        Node x = Node.variable(FMatrixRMaj.wrap(1, 4, new float[] {-1, -0f, 0, 2}));
        tape.backward(operations.relu(x));

        assertThat(x.gradient.data).containsExactly(0, 0, 0, 1);
    }

    @Property(tries = 100, seed = "1")
    void randomGraphsAgreeWithFiniteDifferences(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 2 + random.nextInt(8);
        Node matrix = Node.variable(RandomMatrices_FDRM.rectangle(size, size, -0.4f, 0.4f, random));
        Node row = Node.variable(RandomMatrices_FDRM.rectangle(1, size, -0.4f, 0.4f, random));
        tape.backward(randomGraph(seed, matrix, row));

        for (Node variable : List.of(matrix, row)) {
            float[] gradient = variable.gradient.data.clone();
            float[] values = variable.value.data;
            int i = random.nextInt(values.length);
            Node[] constants = {Node.constant(matrix.value), Node.constant(row.value)};
            float original = values[i];
            DoubleUnaryOperator loss = shift -> {
                values[i] = (float) (original + shift);
                return randomGraph(seed, constants[0], constants[1]).value.get(0);
            };
            // The five-point rule, whose step can be large enough for float32.
            double step = 0.02;
            double near = loss.applyAsDouble(step) - loss.applyAsDouble(-step);
            double far = loss.applyAsDouble(2 * step) - loss.applyAsDouble(-2 * step);
            values[i] = original;
            assertThat(gradient[i]).isCloseTo((float) ((8 * near - far) / (12 * step)), within(2e-4f));
        }
    }

    /** Each operation takes the last node and, where it needs two, any earlier one. */
    private Node randomGraph(long seed, Node matrix, Node row) {
        Random random = new Random(seed);
        List<Node> nodes = new ArrayList<>(List.of(matrix, operations.addRow(matrix, row)));
        for (int i = 0; i < 6; i++) {
            Node last = nodes.getLast();
            Node earlier = nodes.get(random.nextInt(nodes.size()));
            nodes.add(
                    switch (random.nextInt(4)) {
                        case 0 -> operations.tanh(operations.multiply(last, earlier));
                        case 1 -> operations.sigmoid(operations.multiply(earlier, last));
                        case 2 -> operations.addRow(last, row);
                        default -> operations.tanh(last);
                    });
        }
        int size = matrix.value.numRows;
        return operations.crossEntropy(
                nodes.getLast(), random.ints(size, 0, size).toArray());
    }

    private static FMatrixRMaj scalar(float value) {
        return FMatrixRMaj.wrap(1, 1, new float[] {value});
    }
}
