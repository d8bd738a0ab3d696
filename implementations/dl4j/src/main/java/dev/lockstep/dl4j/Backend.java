package dev.lockstep.dl4j;

import java.util.concurrent.atomic.AtomicInteger;
import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** ND4J's threads and memory, which are set for the whole process. */
final class Backend {
    /** Each pass through a layer leaves about 20 kB. */
    private static final int LAYER_PASSES_PER_COLLECTION = 5000;

    private static final AtomicInteger layerPasses = new AtomicInteger();

    private Backend() {}

    /**
     * Gives every thread to OpenBLAS, which does the matrix products. ND4J's own pool, left on, spins against it for the
     * same cores.
     */
    static void configure(int threads) {
        FencedExecutioner.install();
        Nd4j.getEnvironment().setMaxThreads(1);
        Nd4j.getEnvironment().setMaxMasterThreads(1);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
        Nd4j.factory().blas().setMaxThreads(threads);
        Nd4j.getMemoryManager().togglePeriodicGc(false);
        CrashReportingUtil.crashDumpsEnabled(false);
    }

    /**
     * ND4J's temporary arrays outlive young collections, and Java 25 would sooner grow the heap by gigabytes than collect
     * the rest. This stands in for ND4J's periodic collection, which goes by the clock however little there is to free.
     */
    static void collectIfDue(int layers) {
        if (layerPasses.addAndGet(layers) >= LAYER_PASSES_PER_COLLECTION) {
            layerPasses.set(0);
            System.gc();
        }
    }
}
