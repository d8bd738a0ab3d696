package dev.lockstep.reference;

import dev.lockstep.reference.TensorLocation.Part;
import dev.lockstep.reference.float64.Bounded;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Recognises the faults that show in the values of one tensor, with no further step. */
final class ErrorPatterns {
    /** The vector widths and block sizes whose remainders kernels lose. */
    static final int[] BLOCKS = {2, 4, 8, 16, 32, 64};

    private ErrorPatterns() {}

    static boolean isFinite(TensorComparison c) {
        return every(c, i -> Double.isFinite(c.actual[i]));
    }

    static Optional<Explanation> find(TensorComparison c, StepInput input) {
        if (every(c, i -> c.actual[i] == 0)) {
            return Optional.of(new Explanation("all zeros", Cause.NEVER_COMPUTED));
        }
        return factor(c, input).or(() -> transpose(c)).or(() -> tail(c));
    }

    /** Where element {@code i} of a {@code [rows, columns]} matrix lies in its transpose. */
    static int transposed(int i, int rows, int columns) {
        return i % columns * rows + i / columns;
    }

    private static Optional<Explanation> factor(TensorComparison c, StepInput input) {
        double[] expected = c.expected.value();
        // The median is not moved by the few elements that a kink has changed.
        double[] ratios = IntStream.range(c.from, c.to)
                .filter(i -> c.isWrong(i) && Math.abs(expected[i]) > c.expected.error()[i])
                .mapToDouble(i -> c.actual[i] / expected[i])
                .sorted()
                .toArray();
        if (ratios.length == 0) {
            return Optional.empty();
        }
        double factor = ratios[ratios.length / 2];
        double scale = Math.max(1, Math.abs(factor));
        double slack = 1e-3 * Math.abs(factor - 1);
        boolean constant = every(
                c,
                i -> Math.abs(c.actual[i] - factor * expected[i])
                        <= scale * c.expected.error()[i] + slack * Math.abs(expected[i]) + Bounded.UNDERFLOW);
        Cause cause = causeOf(factor, input.rows().length, input.batchSize());
        // A single wrong value is always some multiple of the right one, so it is no evidence of a factor.
        if (!constant || (ratios.length == 1 && cause == Cause.CONSTANT_FACTOR)) {
            return Optional.empty();
        }
        return Optional.of(new Explanation(Explanation.rounded(factor) + " times the reference", cause));
    }

    private static Cause causeOf(double factor, int rows, int batchSize) {
        if (isNear(factor, -1)) {
            return Cause.SIGN;
        }
        if (rows > 1 && isNear(factor, rows)) {
            return Cause.SUM_FOR_MEAN;
        }
        if (rows < batchSize && isNear(factor, (double) rows / batchSize)) {
            return Cause.SHORT_BATCH_DIVISOR;
        }
        return rows > 1 && isNear(factor, 1.0 / rows) ? Cause.AVERAGED_TWICE : Cause.CONSTANT_FACTOR;
    }

    private static boolean isNear(double factor, double supposed) {
        return Math.abs(factor / supposed - 1) < 1e-3;
    }

    private static Optional<Explanation> transpose(TensorComparison c) {
        int rows = (c.to - c.from) / c.columns;
        boolean transposed = c.place.part() == Part.WEIGHT
                && (isPermuted(c, i -> transposed(i, rows, c.columns))
                        || isPermuted(c, i -> transposed(i, c.columns, rows)));
        return transposed
                ? Optional.of(new Explanation("the reference's transpose", Cause.TRANSPOSED))
                : Optional.empty();
    }

    private static boolean isPermuted(TensorComparison c, IntUnaryOperator position) {
        return every(c, i -> {
            double actual = c.actual[c.from + position.applyAsInt(i - c.from)];
            return c.expected.admits(i, actual);
        });
    }

    private static Optional<Explanation> tail(TensorComparison c) {
        int length = c.to - c.from;
        if (c.place.part() == Part.BIAS) {
            return tail(c, length, i -> i, "elements");
        }
        return tail(c, c.columns, i -> i % c.columns, "columns")
                .or(() -> tail(c, length / c.columns, i -> i / c.columns, "rows"))
                .or(() -> tail(c, length, i -> i, "elements"));
    }

    private static Optional<Explanation> tail(TensorComparison c, int size, IntUnaryOperator position, String noun) {
        for (int block : BLOCKS) {
            int whole = size - size % block;
            if (whole > 0
                    && every(c, i -> position.applyAsInt(i - c.from) < whole ? !c.isWrong(i) : c.actual[i] == 0)) {
                return Optional.of(new Explanation(
                        "zero in the last " + (size - whole) + " of " + size + " " + noun, Cause.DROPPED_TAIL));
            }
        }
        return Optional.empty();
    }

    private static boolean every(TensorComparison c, IntPredicate test) {
        return IntStream.range(c.from, c.to).allMatch(test);
    }
}
