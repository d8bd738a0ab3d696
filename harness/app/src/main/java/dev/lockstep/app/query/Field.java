package dev.lockstep.app.query;

import dev.lockstep.training.Metric;
import dev.lockstep.training.MetricUnit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that runs can be filtered, sorted and listed by.
 *
 * @param choices the values of a {@link Kind#CHOICE}
 * @param metric the metric of a {@link Kind#SCORE}
 * @param reader gives a {@link Number} or a {@link String}, or null where the run has no value
 */
public record Field(
        String name,
        Kind kind,
        List<String> choices,
        @Nullable Metric metric,
        Function<Listed, @Nullable Object> reader) {
    public enum Kind {
        SCORE,
        SECONDS,
        NUMBER,
        WHOLE,
        TEXT,
        CHOICE,
        /** Hexadecimal digits, which are equal to any start of themselves. */
        ID,
        /** A local time, which is equal to any start of itself. */
        TIME,
        /** A list of whole numbers, or one alone. */
        WIDTHS,
        /** A spec's key that holds text or a list of it, which has no order. */
        SETTING;

        public boolean isNumeric() {
            return this == SCORE || this == SECONDS || this == NUMBER || this == WHOLE;
        }
    }

    public Field(String name, Kind kind, Function<Listed, @Nullable Object> reader) {
        this(name, kind, List.of(), reader);
    }

    public Field(String name, Kind kind, List<String> choices, Function<Listed, @Nullable Object> reader) {
        this(name, kind, choices, null, reader);
    }

    boolean isShare() {
        return metric != null && metric.unit() == MetricUnit.SHARE;
    }

    boolean isHigherBetter() {
        return metric != null && metric.isHigherBetter();
    }

    public @Nullable Object of(Listed run) {
        return reader.apply(run);
    }

    /** As {@link #of}, but null for NaN, which neither matches a filter nor ranks. */
    @Nullable
    Object comparable(Listed run) {
        Object value = of(run);
        return value instanceof Double number && number.isNaN() ? null : value;
    }
}
