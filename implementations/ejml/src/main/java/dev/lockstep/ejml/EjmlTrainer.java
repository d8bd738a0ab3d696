package dev.lockstep.ejml;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.FMatrixRMaj;

/** The network as a forward expression. The tape supplies the backward pass. */
final class EjmlTrainer implements Trainer {
    private static final int PREDICTION_BATCH = 256;

    private final Network network;
    private final Optimizer optimizer;
    private final Dataset data;
    private final Tape tape = new Tape();
    private final Operations operations;
    private List<FMatrixRMaj> parameters;
    private Updater updater;

    EjmlTrainer(Setup setup) {
        network = setup.network();
        optimizer = setup.optimizer();
        data = setup.data();
        operations = new Operations(tape, setup.threads());
        parameters = Tensors.split(network, setup.parameters());
        updater = new Updater(network, optimizer, OptimizerState.initial(optimizer, network.parameterCount()));
    }

    @Override
    public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
        for (int from = 0; from < rows.length; ) {
            int[] batch = batch(rows, from, batchSize);
            List<Node> variables = parameters.stream().map(Node::variable).toList();
            Node outputs = forward(batch, variables);
            copy(outputs, logits, from);
            tape.backward(loss(outputs, batch));
            updater.step(variables, learningRate);
            from += batch.length;
        }
    }

    @Override
    public void predict(int[] rows, float[] logits) {
        List<Node> constants = parameters.stream().map(Node::constant).toList();
        for (int from = 0; from < rows.length; from += PREDICTION_BATCH) {
            copy(forward(batch(rows, from, PREDICTION_BATCH), constants), logits, from);
        }
    }

    private Node forward(int[] batch, List<Node> tensors) {
        tape.clear();
        Node x = Node.constant(gather(batch));
        for (int layer = 0; layer < network.layers(); layer++) {
            Node z = operations.addRow(operations.multiply(x, tensors.get(2 * layer)), tensors.get(2 * layer + 1));
            x = layer == network.layers() - 1 ? z : activate(z);
        }
        return x;
    }

    private Node activate(Node z) {
        return switch (network.activation()) {
            case RELU -> operations.relu(z);
            case SIGMOID -> operations.sigmoid(z);
            case TANH -> operations.tanh(z);
        };
    }

    private Node loss(Node outputs, int[] batch) {
        int[] labels = new int[batch.length];
        Arrays.setAll(labels, i -> data.labels()[batch[i]]);
        return switch (network.loss()) {
            case CROSS_ENTROPY -> operations.crossEntropy(outputs, labels);
            case PERCEPTRON -> operations.perceptronLoss(outputs, labels);
        };
    }

    private static int[] batch(int[] rows, int from, int size) {
        return Arrays.copyOfRange(rows, from, from + Math.min(size, rows.length - from));
    }

    private FMatrixRMaj gather(int[] batch) {
        int width = data.width();
        FMatrixRMaj x = tape.matrix(batch.length, width);
        for (int i = 0; i < batch.length; i++) {
            System.arraycopy(data.features(), batch[i] * width, x.data, i * width, width);
        }
        return x;
    }

    private void copy(Node outputs, float[] logits, int firstRow) {
        System.arraycopy(outputs.value.data, 0, logits, firstRow * network.outputs(), outputs.value.getNumElements());
    }

    @Override
    public float[] parameters() {
        return Tensors.join(parameters);
    }

    @Override
    public void setParameters(float[] values) {
        parameters = Tensors.split(network, values);
    }

    @Override
    public OptimizerState optimizerState() {
        return updater.state();
    }

    @Override
    public void setOptimizerState(OptimizerState state) {
        updater = new Updater(network, optimizer, state);
    }
}
