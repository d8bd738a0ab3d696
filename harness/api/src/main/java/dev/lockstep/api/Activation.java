package dev.lockstep.api;

/** Follows every layer but the last. ReLU's slope at 0 is 0. */
public enum Activation {
    RELU,
    SIGMOID,
    TANH
}
