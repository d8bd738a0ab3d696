package dev.lockstep.reference;

public enum Depth {
    BRIEF,
    FULL
}
