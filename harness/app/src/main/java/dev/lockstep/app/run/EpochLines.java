package dev.lockstep.app.run;

import dev.lockstep.app.document.Figures;
import dev.lockstep.training.Epoch;
import java.util.function.Consumer;

/** Shows a run's epochs, leaving out those of a long run that come faster than anyone reads. */
final class EpochLines implements Consumer<Epoch> {
    private static final int ALWAYS_SHOWN = 20;
    private static final long LEAST_NANOS_BETWEEN = 100_000_000;

    private final Consumer<String> status;
    private final String run;
    private final int epochs;
    private long lastShown;

    EpochLines(Consumer<String> status, String run, int epochs) {
        this.status = status;
        this.run = run;
        this.epochs = epochs;
    }

    @Override
    public synchronized void accept(Epoch epoch) {
        long now = System.nanoTime();
        boolean due = epoch.number() == 1 || epoch.number() == epochs || now - lastShown >= LEAST_NANOS_BETWEEN;
        if (due || epochs <= ALWAYS_SHOWN) {
            lastShown = now;
            status.accept(run + ": epoch " + epoch.number() + "/" + epochs
                    + "  loss " + Figures.loss(epoch.train().loss())
                    + "  test accuracy " + Figures.percent(epoch.test().accuracy())
                    + "  " + Figures.seconds(epoch.trainSeconds()));
        }
    }
}
