package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.flushed;
import static dev.lockstep.scratch.Vectors.load;

import jdk.incubator.vector.FloatVector;

/** The optimizers' kernels. They use masks, so like {@link LaneBits} they must not be compiled early. */
final class LaneUpdates {
    private LaneUpdates() {}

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
