package dev.lockstep.training.speed;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Repeats some work until the JIT compiler has gone quiet. */
public final class WarmUp {
    public static final Duration USUAL_LIMIT = Duration.ofSeconds(5);

    private static final long WINDOW_NANOS = Duration.ofMillis(300).toNanos();
    private static final int QUIET_WINDOWS = 2;
    private static final double QUIET_COMPILER_SHARE = 0.1;

    private WarmUp() {}

    /** Each step returns the nanoseconds that it counts towards the limit. Returns their sum. */
    public static long repeat(LongSupplier step, Duration limit) {
        long total = 0;
        int quietWindows = 0;
        while (quietWindows < QUIET_WINDOWS && total < limit.toNanos()) {
            long compiledBefore = compilerNanos();
            long started = System.nanoTime();
            long windowEnd = Math.min(total + WINDOW_NANOS, limit.toNanos());
            while (total < windowEnd) {
                total += step.getAsLong();
            }
            boolean quiet = compilerNanos() - compiledBefore <= QUIET_COMPILER_SHARE * (System.nanoTime() - started);
            quietWindows = quiet ? quietWindows + 1 : 0;
        }
        return total;
    }

    private static long compilerNanos() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null
                ? 0
                : Duration.ofMillis(compiler.getTotalCompilationTime()).toNanos();
    }
}
