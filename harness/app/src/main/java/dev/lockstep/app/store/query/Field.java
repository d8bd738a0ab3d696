package dev.lockstep.app.store.query;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that runs can be filtered, sorted and listed by.
 *
 * @param reader gives a {@link Number} or a {@link String}, or null where the run has no value
 */
public record Field(String name, Kind kind, Function<Listed, @Nullable Object> reader) {

    public enum Kind {
        LOSS,
        ACCURACY,
        SECONDS,
        NUMBER,
        TEXT,
        /** Text that is equal to any start of itself. */
        PREFIXED,
        /** A spec's key, which holds numbers or text. */
        SETTING;

        public boolean isNumeric() {
            return this == LOSS || this == ACCURACY || this == SECONDS || this == NUMBER;
        }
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
