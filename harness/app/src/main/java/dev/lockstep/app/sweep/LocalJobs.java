package dev.lockstep.app.sweep;

import com.sun.management.OperatingSystemMXBean;
import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Recipe;
import java.lang.management.ManagementFactory;

/** How many workers fill this machine. */
final class LocalJobs {
    /** The rest is for this process and the system. */
    private static final double MEMORY_SHARE = 0.7;
    /** A JVM with the heaviest of the shipped libraries, before any data. */
    private static final double WORKER_BYTES = 400e6;
    /** Weights, gradients, two moments, the best epoch's weights, and copies of those on their way to the store. */
    private static final int PARAMETER_COPIES = 10;

    private LocalJobs() {}

    static int fitting(int threads, DataShape data, Recipe largest) {
        long memory = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
        return fitting(Runtime.getRuntime().availableProcessors() / threads, memory, data, largest);
    }

    static int fitting(int byCores, long memoryBytes, DataShape data, Recipe largest) {
        double units = largest.model().inputs()
                + largest.model().trainableLayers().stream()
                        .mapToDouble(BuiltLayer::outputs)
                        .sum();
        // An implementation may keep the data a second time, in a form of its own.
        double floats = 2.0 * data.rows() * data.features()
                + (double) PARAMETER_COPIES * largest.model().parameterCount()
                + 2 * units * Math.min(largest.batchSize(), data.trainRows());
        double byMemory = MEMORY_SHARE * memoryBytes / (WORKER_BYTES + Float.BYTES * floats);
        return (int) Math.max(1, Math.min(byCores, byMemory));
    }
}
