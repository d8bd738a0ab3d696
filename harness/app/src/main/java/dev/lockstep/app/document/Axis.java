package dev.lockstep.app.document;

import java.util.List;

/**
 * A {@link Plot}'s axis.
 *
 * @param name with its unit, such as "Training time (s)"
 */
public record Axis(String name, Scale scale, List<String> categories) {
    public enum Scale {
        LINEAR,
        /** Linear, and starting at zero. */
        AMOUNT,
        /** Linear, with whole numbers for ticks. */
        WHOLE,
        /** Shares, shown as percentages. */
        PERCENT,
        /** Values that are not positive are left out. */
        LOG,
        /** A value is an index into the categories. */
        CATEGORY
    }

    public static Axis of(String name, Scale scale) {
        return new Axis(name, scale, List.of());
    }

    public static Axis categories(String name, List<String> categories) {
        return new Axis(name, Scale.CATEGORY, categories);
    }
}
