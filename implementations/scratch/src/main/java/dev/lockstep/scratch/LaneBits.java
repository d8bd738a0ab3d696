package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.INTS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.bounded;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.load;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The kernels that read floats as ints. The compiler turns that, and masks, into instructions only after a long
 * profile, so the worker's options must not have these compiled early.
 */
final class LaneBits {
    private static final int[] BIT_VALUES = new int[Integer.SIZE];

    private static final float LARGEST_EXPONENT = 87;
    private static final float LOG2_E = 1.442695f;
    private static final float LN2_HIGH = 0.69314575f;
    private static final float LN2_LOW = 1.4286068e-6f;

    /** Added to a small number, rounds it and leaves it in the lowest bits with a float exponent's bias. */
    private static final float ROUNDER = 0x1.8p23f + 127;

    static {
        for (int bit = 0; bit < BIT_VALUES.length; bit++) {
            BIT_VALUES[bit] = 1 << bit;
        }
    }

    private LaneBits() {}

    /** Each lane contributes its own bit. With {@code VectorMask.toLong}, training on sparse rows is no faster. */
    static long nonZeros(float[] m, int at) {
        IntVector zero = IntVector.zero(INTS);
        IntVector low = zero;
        IntVector high = zero;
        for (int k = 0; k < Integer.SIZE; k += LANES) {
            FloatVector first = load(m, bounded(at) + k);
            FloatVector second = load(m, bounded(at) + k + Integer.SIZE);
            IntVector bits = IntVector.fromArray(INTS, BIT_VALUES, k);
            low = low.or(bits.blend(zero, first.reinterpretAsInts().eq(zero)));
            high = high.or(bits.blend(zero, second.reinterpretAsInts().eq(zero)));
        }
        return Integer.toUnsignedLong(low.reduceLanes(VectorOperators.OR))
                | (long) high.reduceLanes(VectorOperators.OR) << Integer.SIZE;
    }

    /** With {@code e(x) = exp(x) - 1}, the sigmoid is {@code 1 / (e(-x) + 2)} and tanh is {@code e(2x) / (e(2x) + 2)}. */
    static void squash(float[] m, int z, int addend, int count, boolean tanh) {
        float isTanh = tanh ? 1 : 0;
        for (int i = 0; i < count; i += LANES) {
            FloatVector x = load(m, z + i).add(load(m, addend + i)).mul(broadcast(3 * isTanh - 1));
            x = x.min(broadcast(LARGEST_EXPONENT)).max(broadcast(-LARGEST_EXPONENT));
            // x = n ln 2 + r, where r is small enough for seven terms of the Taylor series.
            FloatVector rounded = x.fma(broadcast(LOG2_E), broadcast(ROUNDER));
            FloatVector n = rounded.sub(broadcast(ROUNDER));
            FloatVector r = n.fma(broadcast(-LN2_LOW), n.fma(broadcast(-LN2_HIGH), x));
            FloatVector series = r.fma(broadcast(1f / 5040), broadcast(1f / 720))
                    .fma(r, broadcast(1f / 120))
                    .fma(r, broadcast(1f / 24))
                    .fma(r, broadcast(1f / 6))
                    .fma(r, broadcast(1f / 2))
                    .fma(r.mul(r), r);
            FloatVector power = rounded.reinterpretAsInts()
                    .lanewise(VectorOperators.LSHL, 23)
                    .reinterpretAsFloats();
            FloatVector e = power.fma(series, power.sub(broadcast(1)));
            e.fma(broadcast(isTanh), broadcast(1 - isTanh))
                    .div(e.add(broadcast(2)))
                    .intoArray(m, z + i);
        }
    }
}
