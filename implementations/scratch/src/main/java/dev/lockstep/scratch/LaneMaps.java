package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.load;

import jdk.incubator.vector.FloatVector;

/** ReLU and the slopes, in plain arithmetic with no masks, so that they can be compiled early. */
final class LaneMaps {
    private LaneMaps() {}

    static void relu(float[] m, int z, int addend, int count) {
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += LANES) {
            load(m, z + i).add(load(m, addend + i)).max(zero).intoArray(m, z + i);
        }
    }

    static void reluSlope(float[] m, int delta, int output, int count) {
        // Its square takes the least positive float past 1.
        FloatVector huge = broadcast(0x1p100f);
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += LANES) {
            FloatVector slope = load(m, output + i).mul(huge).mul(huge).min(broadcast(1));
            // Adding zero turns -0, which would not be skipped, into +0.
            load(m, delta + i).fma(slope, zero).intoArray(m, delta + i);
        }
    }

    static void squashSlope(float[] m, int delta, int output, int count, boolean tanh) {
        float isTanh = tanh ? 1 : 0;
        for (int i = 0; i < count; i += LANES) {
            FloatVector y = load(m, output + i);
            FloatVector slope = broadcast(1).sub(y).mul(y.add(broadcast(isTanh)));
            load(m, delta + i).mul(slope).intoArray(m, delta + i);
        }
    }
}
