package dev.lockstep.scratch;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** The one place that picks vectors or scalar code. */
final class KernelChoice {
    static final Kernels BEST = choose();

    private KernelChoice() {}

    private static Kernels choose() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return new ScalarKernels("the JVM was started without --add-modules=jdk.incubator.vector");
        }
        // Where the JVM cannot compile them to instructions, vectors and FMA are emulated, a hundred times slower.
        HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        if (!jvm.getVMOption("UseFMA").getValue().equals("true")) {
            return new ScalarKernels("the processor has no fused multiply-add");
        }
        if (!jvm.getVMOption("TieredStopAtLevel").getValue().equals("4")) {
            return new ScalarKernels("the JVM's optimising compiler is off");
        }
        return new VectorKernels();
    }
}
