package dev.lockstep.app.spec;

import org.jspecify.annotations.Nullable;

/** What the user wrote, from which a {@link Spec} was resolved. All origins are equal, so that specs compare by value. */
public record Origin(ParsedMapping given, Purpose purpose) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Origin;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return given.locationOf("").source();
    }
}
