package dev.lockstep.reference;

import java.math.BigDecimal;
import java.math.MathContext;

/** How an array differs from the reference, and the fault that this points to. */
record Explanation(String pattern, Cause cause) {
    /** Describes a difference by its size, where it has no recognisable pattern. */
    static Explanation counted(TensorComparison comparison, Cause cause) {
        CheckedStep.Deviation deviation = comparison.deviation();
        return new Explanation(
                deviation.wrong() + " of " + deviation.elements() + " differ, by up to "
                        + rounded(deviation.largestError()),
                cause);
    }

    static String rounded(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal digits = BigDecimal.valueOf(value).round(new MathContext(4)).stripTrailingZeros();
        return Math.abs(value) < 1e6 && Math.abs(value) >= 1e-4 ? digits.toPlainString() : digits.toString();
    }
}
