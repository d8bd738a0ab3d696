package dev.lockstep.app.spec;

import org.jspecify.annotations.Nullable;

/** What the user wrote, from which a {@link Spec} was resolved. It plays no part in comparing specs. */
public final class Origin {
    private final ParsedMapping given;
    private final Purpose purpose;

    Origin(ParsedMapping given, Purpose purpose) {
        this.given = given;
        this.purpose = purpose;
    }

    ParsedMapping given() {
        return given;
    }

    Purpose purpose() {
        return purpose;
    }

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
        return given.placeOf("").source();
    }
}
