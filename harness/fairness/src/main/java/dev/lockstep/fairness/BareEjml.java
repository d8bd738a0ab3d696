package dev.lockstep.fairness;

import dev.lockstep.api.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.ejml.data.FMatrixRMaj;
import org.ejml.data.FSubmatrixD1;
import org.ejml.dense.block.MatrixMult_MT_FDRB;
import org.ejml.dense.block.MatrixOps_FDRB;
import org.ejml.dense.row.CommonOps_FDRM;
import org.ejml.dense.row.CommonOps_MT_FDRM;
import org.ejml.dense.row.RandomMatrices_FDRM;

/** A step's matrix products and nothing else: no gathering, change of layout, bias, activation, loss or update. */
final class BareEjml {
    private static final int BLOCK = 64;

    private interface Routine<M> {
        void multiply(M a, M b, M result);
    }

    private record Routines<M>(String name, Function<FMatrixRMaj, M> layout, Routine<M> plain, Routine<M> transposed) {
        Contender on(Workload workload) {
            Network network = workload.setup().network();
            int rows = workload.batchSize();
            List<Runnable> products = new ArrayList<>();
            for (int layer = 0; layer < network.layers(); layer++) {
                int in = network.fanIn(layer);
                int out = network.fanOut(layer);
                M x = matrix(rows, in);
                M upstream = matrix(rows, out);
                products.add(product(plain, x, matrix(in, out), matrix(rows, out)));
                products.add(product(transposed, x, upstream, matrix(in, out)));
                if (layer > 0) {
                    // The weights come transposed for free, which avoids EJML's slow multTransB.
                    products.add(product(plain, upstream, matrix(out, in), matrix(rows, in)));
                }
            }
            return new Contender(name, () -> {}, step -> products.forEach(Runnable::run));
        }

        private Runnable product(Routine<M> routine, M a, M b, M result) {
            return () -> routine.multiply(a, b, result);
        }

        private M matrix(int rows, int columns) {
            return layout.apply(RandomMatrices_FDRM.rectangle(rows, columns, -1, 1, new Random(1)));
        }
    }

    private BareEjml() {}

    static List<Contender> contenders(Workload workload) {
        return List.of(
                new Routines<FMatrixRMaj>("serial products", m -> m, CommonOps_FDRM::mult, CommonOps_FDRM::multTransA)
                        .on(workload),
                new Routines<FMatrixRMaj>(
                                "threaded products", m -> m, CommonOps_MT_FDRM::mult, CommonOps_MT_FDRM::multTransA)
                        .on(workload),
                new Routines<FSubmatrixD1>(
                                "threaded block products",
                                m -> new FSubmatrixD1(MatrixOps_FDRB.convert(m, BLOCK)),
                                (a, b, result) -> MatrixMult_MT_FDRB.mult(BLOCK, a, b, result),
                                (a, b, result) -> MatrixMult_MT_FDRB.multTransA(BLOCK, a, b, result))
                        .on(workload));
    }
}
