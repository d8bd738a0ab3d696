package dev.lockstep.reference;

/** How much of a training the check looks at. */
public enum Depth {
    /** A whole batch and a short one, of a few rows, cheap enough to go with every run. */
    BRIEF,
    /** The whole training, judged at sampled steps; a failure is shrunk to a tiny case. */
    FULL
}
