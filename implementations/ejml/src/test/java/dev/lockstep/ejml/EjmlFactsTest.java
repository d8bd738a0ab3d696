package dev.lockstep.ejml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.ejml.concurrency.EjmlConcurrency;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.ejml.dense.row.RandomMatrices_FDRM;
import org.junit.jupiter.api.Test;

/** What the implementation assumes of EJML. */
class EjmlFactsTest {
    @Test
    void aClearedTapeLendsTheSameMemoryAgain() {
        Tape tape = new Tape();
        float[] memory = tape.matrix(4, 5).data;
        tape.clear();

        assertThat(tape.matrix(3, 2).data).isSameAs(memory);
    }

    @Test
    void threadsAndBlocksChangeNoBitsAndThePoolHasTheSizeAskedFor() {
        Random random = new Random(1);
        Products serial = new Products(new Tape(), 1);
        Products threaded = new Products(new Tape(), 3);
        assertThat(EjmlConcurrency.getMaxThreads()).isEqualTo(3);

        for (int size : new int[] {200, 150, 50}) {
            FMatrixRMaj a = RandomMatrices_FDRM.rectangle(size, size, -1, 1, random);
            for (int columns : new int[] {130, 10, 7}) {
                FMatrixRMaj b = RandomMatrices_FDRM.rectangle(size, columns, -1, 1, random);
                for (Products products : List.of(serial, threaded)) {
                    assertThat(products.plain(a, b).data).isEqualTo(CommonOps_FDRM.mult(a, b, null).data);
                    assertThat(products.leftTransposed(a, b).data).isEqualTo(CommonOps_FDRM.multTransA(a, b, null).data);
                }
            }
        }
    }
}
