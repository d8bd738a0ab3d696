package dev.lockstep.training;

public enum Schedule {
    CONSTANT,
    COSINE
}
