package dev.lockstep.ejml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.ejml.concurrency.EjmlConcurrency;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.ejml.dense.row.MatrixFeatures_FDRM;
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
    void thePoolHasTheSizeAskedFor() {
        new Products(new Tape(), 3);

        assertThat(EjmlConcurrency.getMaxThreads()).isEqualTo(3);
    }

    /** Sums of small whole numbers are exact in any order. */
    @Test
    void everyRoutineGivesTheProductInMatricesThatWereUsedBefore() {
        Random random = new Random(1);
        for (int threads : new int[] {1, 3}) {
            Tape tape = new Tape();
            Products products = new Products(tape, threads);
            for (int[] shape : new int[][] {{200, 70, 130}, {150, 65, 10}, {200, 200, 7}, {50, 90, 64}, {3, 5, 2}}) {
                FMatrixRMaj a = wholeNumbers(shape[0], shape[1], random);
                FMatrixRMaj b = wholeNumbers(shape[1], shape[2], random);
                FMatrixRMaj expected = new FMatrixRMaj(a.numRows, b.numCols);
                for (int row = 0; row < a.numRows; row++) {
                    for (int column = 0; column < b.numCols; column++) {
                        for (int term = 0; term < a.numCols; term++) {
                            expected.add(row, column, a.get(row, term) * b.get(term, column));
                        }
                    }
                }
                tape.clear();

                assertThat(List.of(
                                products.plain(a, b),
                                products.leftTransposed(CommonOps_FDRM.transpose(a, null), b),
                                products.rightTransposed(a, CommonOps_FDRM.transpose(b, null))))
                        .allMatch(actual -> MatrixFeatures_FDRM.isEquals(actual, expected));
            }
        }
    }

    private static FMatrixRMaj wholeNumbers(int rows, int columns, Random random) {
        FMatrixRMaj matrix = new FMatrixRMaj(rows, columns);
        for (int i = 0; i < matrix.getNumElements(); i++) {
            matrix.set(i, random.nextInt(19) - 9);
        }
        return matrix;
    }
}
