package dev.lockstep.app.analysis;

import dev.lockstep.app.store.Store;
import java.util.Optional;

/** Test rows counted by actual and predicted class, summed over some runs. */
public final class Confusion {
    private final int classes;
    private final long[] counts;
    private final long[] actual;
    private final long[] predicted;
    private int runs;

    private Confusion(int classes) {
        this.classes = classes;
        counts = new long[classes * classes];
        actual = new long[classes];
        predicted = new long[classes];
    }

    /** Empty while none of the group's runs has left a model. */
    public static Optional<Confusion> of(Store store, Group group) {
        Confusion sum = new Confusion(group.data().shape().classes());
        group.seeds().counted().forEach(one -> store.confusion(one.run()).ifPresent(sum::add));
        return sum.runs == 0 ? Optional.empty() : Optional.of(sum);
    }

    private void add(int[] run) {
        runs++;
        for (int cell = 0; cell < run.length; cell++) {
            counts[cell] += run[cell];
            actual[cell / classes] += run[cell];
            predicted[cell % classes] += run[cell];
        }
    }

    public int runs() {
        return runs;
    }

    public long count(int actualClass, int predictedClass) {
        return counts[actualClass * classes + predictedClass];
    }

    public long rowsOf(int actualClass) {
        return actual[actualClass];
    }

    /** NaN for a class that was never predicted. */
    public double precision(int label) {
        return (double) count(label, label) / predicted[label];
    }

    /** NaN for a class without test rows. */
    public double recall(int label) {
        return (double) count(label, label) / actual[label];
    }

    /** The other class that this one's rows are most often given, or -1 if none is wrong. */
    public int mostMistakenFor(int label) {
        int most = -1;
        for (int other = 0; other < classes; other++) {
            if (other != label && count(label, other) > (most < 0 ? 0 : count(label, most))) {
                most = other;
            }
        }
        return most;
    }
}
