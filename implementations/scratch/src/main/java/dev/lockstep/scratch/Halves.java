package dev.lockstep.scratch;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Network;
import java.util.List;

/**
 * Where the first layer's inputs are cut in two. Each of two threads then reads only its own half of every data row and
 * of the weights, which never leave its cache. The network and the data decide, and the thread count does not.
 */
final class Halves {
    private static final int FEWEST_INPUTS = 4 * Sizes.DEPTH;
    private static final int SAMPLED_ROWS = 256;

    /** Copying a value from the data set costs about as much as this many outputs of a value that is not zero. */
    private static final int GATHER_COST = 32;

    private Halves() {}

    /** Room for the inputs of a slab, in one part or two. */
    static List<Rows> of(Arena arena, int lanes, Network network, Dataset data) {
        int cut = cut(network, data);
        boolean sparse = Sizes.skipsZeros(network.fanOut(0), lanes);
        Rows first = new Rows(arena, 0, cut, lanes, sparse);
        // Apart from the first half, or one core's prefetcher would pull in the lines that the other writes.
        return cut < network.inputs()
                ? List.of(first, new Rows(arena, cut, network.inputs() - cut, lanes, sparse))
                : List.of(first);
    }

    /** The inputs in the first half, which has about half of the work; all of them if a cut would not pay. */
    private static int cut(Network network, Dataset data) {
        int inputs = network.inputs();
        if (network.layers() == 1 || inputs < FEWEST_INPUTS || inputs < network.fanOut(0)) {
            return inputs;
        }
        int rows = Math.min(SAMPLED_ROWS, data.rows());
        long[] costBefore = new long[inputs + 1];
        for (int input = 0; input < inputs; input++) {
            long nonZeros = 0;
            for (int row = 0; row < rows; row++) {
                nonZeros += data.features()[row * inputs + input] != 0 ? 1 : 0;
            }
            costBefore[input + 1] = costBefore[input] + nonZeros * network.fanOut(0) + (long) rows * GATHER_COST;
        }
        int cut = Arena.LINE;
        while (cut + Arena.LINE < inputs && 2 * costBefore[cut + Arena.LINE / 2] < costBefore[inputs]) {
            cut += Arena.LINE;
        }
        return cut;
    }
}
