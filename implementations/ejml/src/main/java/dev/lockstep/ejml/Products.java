package dev.lockstep.ejml;

import org.ejml.concurrency.EjmlConcurrency;
import org.ejml.data.FMatrixRBlock;
import org.ejml.data.FMatrixRMaj;
import org.ejml.data.FSubmatrixD1;
import org.ejml.dense.block.MatrixMult_FDRB;
import org.ejml.dense.block.MatrixMult_MT_FDRB;
import org.ejml.dense.block.MatrixOps_FDRB;
import org.ejml.dense.row.CommonOps_FDRM;
import org.ejml.dense.row.CommonOps_MT_FDRM;

/** Picks EJML's fastest routine for each product. */
final class Products {
    /** The threaded routines always wake the pool, which costs about as much as this many multiplications. */
    private static final long THREADED_FROM = 200_000;

    /** Copying an operand to a faster layout pays once each of its elements is used this often. */
    private static final int COPIED_FROM = 8;

    private static final int BLOCK = 64;

    private interface BlockRoutine {
        void multiply(int blockLength, FSubmatrixD1 a, FSubmatrixD1 b, FSubmatrixD1 result);
    }

    private final Tape tape;
    private final int threads;
    private final FMatrixRBlock left = new FMatrixRBlock(1, 1, BLOCK);
    private final FMatrixRBlock right = new FMatrixRBlock(1, 1, BLOCK);
    private final FMatrixRBlock product = new FMatrixRBlock(1, 1, BLOCK);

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
        boolean threaded = threaded(result, a.numCols);
        if (blocked(result, a.numCols)) {
            return inBlocks(threaded ? MatrixMult_MT_FDRB::mult : MatrixMult_FDRB::mult, a, b, result);
        }
        return threaded ? CommonOps_MT_FDRM.mult(a, b, result) : CommonOps_FDRM.mult(a, b, result);
    }

    /** {@code a^T b} */
    FMatrixRMaj leftTransposed(FMatrixRMaj a, FMatrixRMaj b) {
        FMatrixRMaj result = tape.matrix(a.numCols, b.numCols);
        boolean threaded = threaded(result, a.numRows);
        if (blocked(result, a.numRows)) {
            return inBlocks(threaded ? MatrixMult_MT_FDRB::multTransA : MatrixMult_FDRB::multTransA, a, b, result);
        }
        return threaded ? CommonOps_MT_FDRM.multTransA(a, b, result) : CommonOps_FDRM.multTransA(a, b, result);
    }

    /** {@code a b^T}. EJML's own routine is a serial dot product for each element, far slower than {@link #plain}. */
    FMatrixRMaj rightTransposed(FMatrixRMaj a, FMatrixRMaj b) {
        return a.numRows < COPIED_FROM
                ? CommonOps_FDRM.multTransB(a, b, tape.matrix(a.numRows, b.numRows))
                : plain(a, CommonOps_FDRM.transpose(b, tape.matrix(b.numCols, b.numRows)));
    }

    private boolean threaded(FMatrixRMaj result, int terms) {
        return threads > 1 && result.numRows > 1 && (long) result.getNumElements() * terms >= THREADED_FROM;
    }

    /** Threads share out whole rows of blocks, so each needs at least one. */
    private boolean blocked(FMatrixRMaj result, int terms) {
        return result.numRows >= BLOCK * threads && Math.min(terms, result.numCols) >= COPIED_FROM;
    }

    private FMatrixRMaj inBlocks(BlockRoutine routine, FMatrixRMaj a, FMatrixRMaj b, FMatrixRMaj result) {
        product.reshape(result.numRows, result.numCols);
        routine.multiply(BLOCK, copy(a, left), copy(b, right), new FSubmatrixD1(product));
        MatrixOps_FDRB.convert(product, result);
        return result;
    }

    private static FSubmatrixD1 copy(FMatrixRMaj matrix, FMatrixRBlock blocks) {
        blocks.reshape(matrix.numRows, matrix.numCols);
        MatrixOps_FDRB.convert(matrix, blocks);
        return new FSubmatrixD1(blocks);
    }
}
