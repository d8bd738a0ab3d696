package dev.lockstep.app.document;

/** How a result should strike its reader. */
public enum Tone {
    PLAIN,
    GOOD,
    WARNING,
    BAD,
    MUTED
}
