package dev.lockstep.app.data;

import dev.lockstep.app.support.BadInput;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;

/** Which rows train, validate and test. Each list keeps the source's order. */
public record Split(int[] train, int[] validation, int[] test) {
    private static final double TEST_SHARE = 0.2;
    /** Changing either changes every data hash, and with it voids users' baselines. */
    private static final long TEST_SEED = 1;

    private static final long VALIDATION_SEED = 2;

    /** The rows from {@code firstTestRow} on are the test rows. */
    public static Split at(int firstTestRow, int[] labels, double validationShare) {
        return withValidation(range(0, firstTestRow), range(firstTestRow, labels.length), labels, validationShare);
    }

    /** A stratified fifth of the rows are the test rows. */
    public static Split holdingOutTest(int[] labels, double validationShare) {
        Holdout parts = stratified(range(0, labels.length), labels, TEST_SHARE, TEST_SEED, "testing");
        return withValidation(parts.kept(), parts.held(), labels, validationShare);
    }

    private static Split withValidation(int[] train, int[] test, int[] labels, double share) {
        if (share == 0) {
            return new Split(train, new int[0], test);
        }
        Holdout parts = stratified(train, labels, share, VALIDATION_SEED, "validation");
        return new Split(parts.kept(), parts.held(), test);
    }

    public static int[] range(int from, int to) {
        return IntStream.range(from, to).toArray();
    }

    /** Lists the training rows, then the validation rows, then the test rows. */
    public int[] order() {
        int[] all = Arrays.copyOf(train, train.length + validation.length + test.length);
        System.arraycopy(validation, 0, all, train.length, validation.length);
        System.arraycopy(test, 0, all, train.length + validation.length, test.length);
        return all;
    }

    /** How many of these rows each class has, up to the last class that has any. */
    public static int[] classCounts(int[] rows, int[] labels) {
        int[] counts = new int[0];
        for (int row : rows) {
            if (labels[row] >= counts.length) {
                counts = Arrays.copyOf(counts, labels[row] + 1);
            }
            counts[labels[row]]++;
        }
        return counts;
    }

    private record Holdout(int[] kept, int[] held) {}

    private static Holdout stratified(int[] rows, int[] labels, double share, long seed, String purpose) {
        int[] remaining = classCounts(rows, labels);
        int[] wanted = quotas(remaining, rows.length, share);
        int[] held = new int[Arrays.stream(wanted).sum()];
        if (held.length == 0) {
            throw new BadInput("No row can be held out for " + purpose + ": each class has just one. Add more rows.");
        }
        int[] kept = new int[rows.length - held.length];
        // This is Knuth's selection sampling. Random is the one generator whose sequence Java's specification fixes.
        Random random = new Random(seed);
        int heldCount = 0;
        for (int i = 0; i < rows.length; i++) {
            int label = labels[rows[i]];
            if (random.nextInt(remaining[label]--) < wanted[label]) {
                wanted[label]--;
                held[heldCount++] = rows[i];
            } else {
                kept[i - heldCount] = rows[i];
            }
        }
        return new Holdout(kept, held);
    }

    /** Apportions the held-out rows by the largest remainder method, and leaves each class a row to train on. */
    private static int[] quotas(int[] counts, int rows, double share) {
        int[] quotas = new int[counts.length];
        long left = Math.max(1, Math.round(rows * share));
        for (int label = 0; label < counts.length; label++) {
            quotas[label] = Math.max(0, Math.min(counts[label] - 1, (int) (counts[label] * share)));
            left -= quotas[label];
        }
        IntStream.range(0, counts.length)
                .filter(label -> quotas[label] < counts[label] - 1)
                .boxed()
                .sorted(Comparator.comparingDouble(label -> quotas[label] - counts[label] * share))
                .limit(Math.max(0, left))
                .forEachOrdered(label -> quotas[label]++);
        return quotas;
    }
}
