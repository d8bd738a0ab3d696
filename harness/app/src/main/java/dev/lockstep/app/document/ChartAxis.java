package dev.lockstep.app.document;

import java.util.List;

/**
 * A {@link Plot}'s axis.
 *
 * @param name with its unit, such as "Training time (s)"
 */
public record ChartAxis(String name, Scale scale, List<String> categories) {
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

    public static ChartAxis of(String name, Scale scale) {
        return new ChartAxis(name, scale, List.of());
    }

    public static ChartAxis categories(String name, List<String> categories) {
        return new ChartAxis(name, Scale.CATEGORY, categories);
    }
}
