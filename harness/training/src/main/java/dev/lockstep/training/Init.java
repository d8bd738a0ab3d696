package dev.lockstep.training;

import java.io.Serializable;

/** Where the initial parameters come from. Drawn weights leave the biases at 0. */
public sealed interface Init extends Serializable {
    /** Normal with variance {@code 2 / fanIn}. */
    record He() implements Init {}

    /** Normal with variance {@code 2 / (fanIn + fanOut)}. */
    record Xavier() implements Init {}

    record Normal(double std) implements Init {}

    record Zeros() implements Init {}

    record Given(float[] parameters) implements Init {}
}
