package dev.lockstep.app.spec;

/** One error in a spec. It stops the parsing of its own value, but not of the other keys. */
final class SpecError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient SourceLocation location;

    SpecError(SourceLocation location, String problem) {
        super(location + ": " + problem, null, false, false);
        this.location = location;
    }

    static SpecError expected(SpecNode node, String key, String what) {
        return expected(node, key, what, "");
    }

    static SpecError expected(SpecNode node, String key, String what, String hint) {
        return new SpecError(node.location(), key + " takes " + what + ", not " + node.describe() + "." + hint);
    }

    SourceLocation location() {
        return location;
    }
}
