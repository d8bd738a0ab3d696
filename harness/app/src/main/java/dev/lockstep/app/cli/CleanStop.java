package dev.lockstep.app.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Lets a command wind up and print what it has after Ctrl-C. The process still exits with the signal's status. */
final class CleanStop {
    private static final int SECONDS_TO_WIND_UP = 15;

    private CleanStop() {}

    static int during(Runnable stop, IntSupplier work) {
        CountDownLatch done = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.run();
            try {
                boolean _ = done.await(SECONDS_TO_WIND_UP, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        try {
            return work.getAsInt();
        } finally {
            done.countDown();
        }
    }
}
