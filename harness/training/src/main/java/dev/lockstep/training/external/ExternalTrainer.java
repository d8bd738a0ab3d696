package dev.lockstep.training.external;

import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Trainer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Each call is one round trip to the program. */
final class ExternalTrainer implements Trainer {
    private final Child child;
    private final int id;
    private final Network network;
    private final Optimizer optimizer;
    private boolean closed;

    ExternalTrainer(Child child, int id, Network network, Optimizer optimizer) {
        this.child = child;
        this.id = id;
        this.network = network;
        this.optimizer = optimizer;
    }

    @Override
    public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
        askLogits(request("train").with("batch_size", batchSize).with("learning_rate", learningRate), rows, logits);
    }

    @Override
    public void predict(int[] rows, float[] logits) {
        askLogits(request("predict"), rows, logits);
    }

    @Override
    public float[] parameters() {
        float[] values = new float[network.parameterCount()];
        ask(request("get_parameters"), (long) Float.BYTES * values.length)
                .asFloatBuffer()
                .get(values);
        return values;
    }

    @Override
    public void setParameters(float[] parameters) {
        ask(request("set_parameters").then(parameters), 0);
    }

    @Override
    public OptimizerState optimizerState() {
        OptimizerState blank = OptimizerState.initial(optimizer, network.parameterCount());
        float[] first = blank.firstMoment();
        float[] second = blank.secondMoment();
        if (first.length == 0) {
            return blank;
        }
        ByteBuffer reply = ask(request("get_state"), Long.BYTES + Float.BYTES * ((long) first.length + second.length));
        long steps = reply.getLong();
        reply.asFloatBuffer().get(first).get(second);
        return new OptimizerState(steps, first, second);
    }

    @Override
    public void setOptimizerState(OptimizerState state) {
        if (state.firstMoment().length > 0) {
            ask(
                    request("set_state")
                            .with("steps", state.steps())
                            .then(state.firstMoment())
                            .then(state.secondMoment()),
                    0);
        }
    }

    @Override
    public void close() {
        if (!closed && child.isAlive()) {
            closed = true;
            ask(request("close"), 0);
        }
    }

    private Message request(String operation) {
        return new Message(operation).with("trainer", id);
    }

    private void askLogits(Message request, int[] rows, float[] logits) {
        if (rows.length > 0) {
            int count = rows.length * network.outputs();
            ask(request.then(rows), (long) Float.BYTES * count).asFloatBuffer().get(logits, 0, count);
        }
    }

    private ByteBuffer ask(Message request, long expectedBytes) {
        byte[] reply = child.ask(request);
        if (reply.length != expectedBytes) {
            throw child.failure("answered " + request.operation + " with " + reply.length
                    + " bytes, where the protocol has " + expectedBytes);
        }
        return ByteBuffer.wrap(reply).order(ByteOrder.LITTLE_ENDIAN);
    }
}
