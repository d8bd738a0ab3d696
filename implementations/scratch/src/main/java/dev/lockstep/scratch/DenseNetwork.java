package dev.lockstep.scratch;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Setup;
import java.util.ArrayList;
import java.util.List;

/** The layers with their updates, and the two ends of the network: rows going in, logits and the loss coming out. */
final class DenseNetwork {
    final List<DenseLayer> layers = new ArrayList<>();
    final List<Update> updates = new ArrayList<>();
    final Slab slab = new Slab();
    final Rates rates = new Rates();

    private final Network network;
    private final Dataset data;

    DenseNetwork(Arena arena, int lanes, Setup setup) {
        network = setup.network();
        data = setup.data();
        int last = network.layers() - 1;
        List<Rows> parts = Halves.of(arena, lanes, network, data);
        List<Rows> outputs = new ArrayList<>();
        List<Rows> deltas = new ArrayList<>();
        for (int index = 0; index <= last; index++) {
            // Only ReLU makes zeros, and they are looked for only if the product that reads them can skip them.
            boolean zeros = index < last && network.activation() == Activation.RELU;
            int width = network.fanOut(index);
            outputs.add(new Rows(arena, 0, width, lanes, zeros && Sizes.skipsZeros(network.fanOut(index + 1), lanes)));
            deltas.add(new Rows(
                    arena, 0, width, lanes, zeros && index > 0 && Sizes.skipsZeros(network.fanIn(index), lanes)));
        }
        DenseLayer layer = null;
        for (int index = 0; index <= last; index++) {
            Activation activation = index < last ? network.activation() : null;
            List<Rows> inputs = index == 0 ? parts : List.of(outputs.get(index - 1));
            layer = new DenseLayer(arena, lanes, inputs, outputs.get(index), deltas.get(index), activation, layer);
            layers.add(layer);
            updates.add(new Update(arena, layer, setup.optimizer(), rates));
        }
    }

    /** Copies from the data set one part of the inputs, for some of the slab's rows. */
    void gather(Workspace work, Rows input, int fromRow, int toRow) {
        // Nothing but copies in this loop, so that the processor waits for many rows at once.
        for (int row = fromRow; row < toRow; row++) {
            int from = slab.rows[slab.start + row] * data.width() + input.first;
            System.arraycopy(data.features(), from, work.floats(), input.at(row, 0), input.columns);
        }
        input.findNonZeros(work, fromRow, toRow);
    }

    void emitLogits(Workspace work, int fromRow, int toRow) {
        Rows logits = layers.getLast().output;
        for (int row = fromRow; row < toRow; row++) {
            int to = (slab.start + row) * logits.columns;
            System.arraycopy(work.floats(), logits.at(row, 0), slab.logits, to, logits.columns);
        }
    }

    /** Sets the last layer's deltas. */
    void differentiateLoss(Workspace work, int fromRow, int toRow) {
        DenseLayer last = layers.getLast();
        float[] m = work.floats();
        float share = 1f / slab.batchRows;
        for (int row = fromRow; row < toRow; row++) {
            int label = data.labels()[slab.rows[slab.start + row]];
            int z = last.output.at(row, 0);
            if (network.loss() == Loss.PERCEPTRON) {
                Losses.perceptron(m, z, last.delta.at(row, 0), label, share);
            } else {
                Losses.crossEntropy(m, z, last.delta.at(row, 0), last.output.columns, label, share);
            }
        }
    }
}
