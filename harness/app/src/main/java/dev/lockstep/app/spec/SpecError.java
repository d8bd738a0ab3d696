package dev.lockstep.app.spec;

/** One fault in a spec. It ends the reading of its own value only. */
final class SpecError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient SourceLocation place;

    SpecError(SourceLocation place, String problem) {
        super(place + ": " + problem, null, false, false);
        this.place = place;
    }

    SourceLocation place() {
        return place;
    }
}
