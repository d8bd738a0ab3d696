package dev.lockstep.ejml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.ejml.concurrency.EjmlConcurrency;
import org.ejml.data.FMatrixRMaj;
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
    void threadsChangeNoBitsAndThePoolHasTheSizeAskedFor() {
        Random random = new Random(1);
        Products serial = new Products(new Tape(), 1);
        Products threaded = new Products(new Tape(), 3);
        assertThat(EjmlConcurrency.getMaxThreads()).isEqualTo(3);

        FMatrixRMaj a = RandomMatrices_FDRM.rectangle(200, 200, -1, 1, random);
        for (int columns : new int[] {10, 40}) {
            FMatrixRMaj b = RandomMatrices_FDRM.rectangle(200, columns, -1, 1, random);
            assertThat(threaded.plain(a, b).data).isEqualTo(serial.plain(a, b).data);
            assertThat(threaded.leftTransposed(a, b).data).isEqualTo(serial.leftTransposed(a, b).data);
        }
    }
}
