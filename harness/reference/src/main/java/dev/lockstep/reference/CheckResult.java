package dev.lockstep.reference;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check of one implementation found.
 *
 * @param summary one line, without the implementation's name
 * @param mismatch absent from a failure in which the implementation threw or died
 * @param notCovered what the check says nothing about
 */
public record CheckResult(
        String implementation,
        Depth depth,
        Verdict verdict,
        String summary,
        List<CheckedStep> steps,
        @Nullable Mismatch mismatch,
        @Nullable TinyCase tinyCase,
        List<String> notCovered)
        implements Serializable {

    public enum Verdict {
        PASSED,
        FAILED,
        /** The implementation does not support the spec, or no step stayed within float32's range. */
        NOT_CHECKED
    }

    /** A result for an implementation that never came to a comparison. */
    public static CheckResult withoutSteps(String implementation, Depth depth, Verdict verdict, String summary) {
        return new CheckResult(implementation, depth, verdict, summary, List.of(), null, null, List.of());
    }

    public boolean passed() {
        return verdict == Verdict.PASSED;
    }

    public boolean failed() {
        return verdict == Verdict.FAILED;
    }

    /** Steps that were compared more than once count once. */
    public long stepsCompared() {
        return stepsCompared(steps);
    }

    static long stepsCompared(List<CheckedStep> steps) {
        return steps.stream().mapToLong(CheckedStep::step).distinct().count();
    }

    /** The largest difference in any checked step, as a share of its element's bound. */
    public double boundShare() {
        double largest = 0;
        for (CheckedStep step : steps) {
            for (CheckedStep.Deviation deviation : step.deviations()) {
                largest = Math.max(largest, deviation.boundShare());
            }
        }
        return largest;
    }
}
