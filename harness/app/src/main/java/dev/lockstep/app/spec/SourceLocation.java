package dev.lockstep.app.spec;

/**
 * Where a value was written.
 *
 * @param line counted from 1, or 0 where the source has no lines
 */
record SourceLocation(String source, int line, Layer layer) {
    /** A later layer replaces what an earlier one says. */
    enum Layer {
        FILE,
        OVERRIDE,
        TRIAL
    }

    SourceLocation atLine(int other) {
        return layer == Layer.FILE ? new SourceLocation(source, other, layer) : this;
    }

    @Override
    public String toString() {
        return line > 0 ? source + ":" + line : source;
    }
}
