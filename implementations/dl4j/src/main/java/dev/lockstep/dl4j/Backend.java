package dev.lockstep.dl4j;

import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** ND4J's settings, which hold for the whole process. */
final class Backend {
    private Backend() {}

    /**
     * Gives every thread to OpenBLAS, which does the matrix products. ND4J's own pool, left on, spins against it for the
     * same cores.
     */
    static void configure(int threads) {
        Nd4j.getEnvironment().setMaxThreads(1);
        Nd4j.getEnvironment().setMaxMasterThreads(1);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
        Nd4j.factory().blas().setMaxThreads(threads);
        Nd4j.getMemoryManager().togglePeriodicGc(false);
        CrashReportingUtil.crashDumpsEnabled(false);
    }
}
