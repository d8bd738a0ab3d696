package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.flushed;
import static dev.lockstep.scratch.Vectors.load;

import jdk.incubator.vector.FloatVector;

/** The kernels that work element by element. */
final class LaneMaps {
    private LaneMaps() {}

    static void relu(float[] m, int z, int addend, int count) {
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += LANES) {
            FloatVector x = load(m, z + i).add(load(m, addend + i));
            x.blend(zero, x.lt(zero)).intoArray(m, z + i);
        }
    }

    static void reluSlope(float[] m, int delta, int output, int count) {
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += LANES) {
            load(m, delta + i).blend(zero, load(m, output + i).eq(zero)).intoArray(m, delta + i);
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

    static void sgd(float[] m, int weights, int gradient, int velocity, int count, Rates rates) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector w = load(m, weights + i);
            FloatVector g = w.fma(broadcast(rates.decay), load(m, gradient + i));
            FloatVector v = load(m, velocity + i).fma(broadcast(rates.momentum), g);
            flushed(v).intoArray(m, velocity + i);
            v.fma(broadcast(-rates.step), w).intoArray(m, weights + i);
        }
    }

    static void adam(float[] m, int weights, int gradient, int first, int second, int count, Rates rates) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector w = load(m, weights + i);
            FloatVector g = w.fma(broadcast(rates.decay), load(m, gradient + i));
            FloatVector mean = load(m, first + i).fma(broadcast(Rates.BETA1), g.mul(broadcast(Rates.REST1)));
            FloatVector square = load(m, second + i)
                    .fma(broadcast(Rates.BETA2), g.mul(broadcast(Rates.REST2)).mul(g));
            flushed(mean).intoArray(m, first + i);
            flushed(square).intoArray(m, second + i);
            FloatVector root = square.sqrt().fma(broadcast(rates.rootScale), broadcast(Rates.EPSILON));
            mean.div(root)
                    .fma(broadcast(-rates.step), w.mul(broadcast(rates.shrink)))
                    .intoArray(m, weights + i);
        }
    }
}
