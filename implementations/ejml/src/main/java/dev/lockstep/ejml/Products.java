package dev.lockstep.ejml;

import org.ejml.concurrency.EjmlConcurrency;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.ejml.dense.row.CommonOps_MT_FDRM;

/** Picks EJML's fastest routine for each product. Its threads split the result by rows, so they change no bits. */
final class Products {
    /** The threaded routines always wake the pool, which costs about as much as this many multiplications. */
    private static final long THREADED_FROM = 200_000;

    /** With fewer rows, transposing the other operand costs more than it saves. */
    private static final int TRANSPOSED_FROM = 8;

    private final Tape tape;
    private final int threads;

    Products(Tape tape, int threads) {
        this.tape = tape;
        this.threads = threads;
        // EJML has one pool for the whole process, and replaces it on every call of the setter.
        if (threads > 1 && EjmlConcurrency.getMaxThreads() != threads) {
            EjmlConcurrency.setMaxThreads(threads);
        }
    }

    /** {@code a b} */
    FMatrixRMaj plain(FMatrixRMaj a, FMatrixRMaj b) {
        FMatrixRMaj result = tape.matrix(a.numRows, b.numCols);
        return threaded(result, a.numCols) ? CommonOps_MT_FDRM.mult(a, b, result) : CommonOps_FDRM.mult(a, b, result);
    }

    /** {@code a^T b} */
    FMatrixRMaj leftTransposed(FMatrixRMaj a, FMatrixRMaj b) {
        FMatrixRMaj result = tape.matrix(a.numCols, b.numCols);
        return threaded(result, a.numRows)
                ? CommonOps_MT_FDRM.multTransA(a, b, result)
                : CommonOps_FDRM.multTransA(a, b, result);
    }

    /** {@code a b^T}. EJML's own routine is a serial dot product for each element, far slower than {@link #plain}. */
    FMatrixRMaj rightTransposed(FMatrixRMaj a, FMatrixRMaj b) {
        return a.numRows < TRANSPOSED_FROM
                ? CommonOps_FDRM.multTransB(a, b, tape.matrix(a.numRows, b.numRows))
                : plain(a, CommonOps_FDRM.transpose(b, tape.matrix(b.numCols, b.numRows)));
    }

    private boolean threaded(FMatrixRMaj result, int terms) {
        return threads > 1 && result.numRows > 1 && (long) result.getNumElements() * terms >= THREADED_FROM;
    }
}
