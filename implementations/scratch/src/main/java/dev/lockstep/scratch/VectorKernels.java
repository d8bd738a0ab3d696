package dev.lockstep.scratch;

import static dev.lockstep.scratch.Vectors.FLOATS;
import static dev.lockstep.scratch.Vectors.INTS;
import static dev.lockstep.scratch.Vectors.LANES;
import static dev.lockstep.scratch.Vectors.bounded;
import static dev.lockstep.scratch.Vectors.broadcast;
import static dev.lockstep.scratch.Vectors.load;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The kernels on the Vector API. They use only operations that are exactly rounded lane by lane: the API's own
 * {@code EXP} and float reductions give other bits once compiled, so a run would depend on when that happened.
 */
final class VectorKernels implements Kernels {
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

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public String description() {
        return FLOATS.vectorBitSize() + "-bit vectors";
    }

    @Override
    public void multiply(float[] m, Block block, long[] masks, int first) {
        if (block.columns == Sizes.PANEL_VECTORS * LANES) {
            VectorProducts.panel(m, block, masks, first);
        } else if (block.columns == Sizes.PANEL_VECTORS / 2 * LANES) {
            VectorProducts.halfPanel(m, block, masks, first);
        } else {
            for (int r = 0; r < block.rows; r += Sizes.TILE_ROWS) {
                for (int c = 0; c < block.columns; c += LANES) {
                    VectorProducts.tile(m, block, r, c);
                }
            }
        }
    }

    /** Java 17 does not compile {@code VectorMask.toLong}, so each lane contributes its own bit. */
    @Override
    public long nonZeros(float[] m, int at) {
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

    @Override
    public void relu(float[] m, int z, int addend, int count) {
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += LANES) {
            FloatVector x = load(m, z + i).add(load(m, addend + i));
            x.blend(zero, x.lt(zero)).intoArray(m, z + i);
        }
    }

    /** With {@code e(x) = exp(x) - 1}, the sigmoid is {@code 1 / (e(-x) + 2)} and tanh is {@code e(2x) / (e(2x) + 2)}. */
    @Override
    public void squash(float[] m, int z, int addend, int count, boolean tanh) {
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

    @Override
    public void reluSlope(float[] m, int delta, int output, int count) {
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += LANES) {
            load(m, delta + i).blend(zero, load(m, output + i).eq(zero)).intoArray(m, delta + i);
        }
    }

    @Override
    public void squashSlope(float[] m, int delta, int output, int count, boolean tanh) {
        float isTanh = tanh ? 1 : 0;
        for (int i = 0; i < count; i += LANES) {
            FloatVector y = load(m, output + i);
            FloatVector slope = broadcast(1).sub(y).mul(y.add(broadcast(isTanh)));
            load(m, delta + i).mul(slope).intoArray(m, delta + i);
        }
    }

    @Override
    public void sgd(float[] m, int weights, int gradient, int velocity, int count, Rates rates) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector w = load(m, weights + i);
            FloatVector g = w.fma(broadcast(rates.decay), load(m, gradient + i));
            FloatVector v = load(m, velocity + i).fma(broadcast(rates.momentum), g);
            v.intoArray(m, velocity + i);
            v.fma(broadcast(-rates.step), w).intoArray(m, weights + i);
        }
    }

    @Override
    public void adam(float[] m, int weights, int gradient, int first, int second, int count, Rates rates) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector w = load(m, weights + i);
            FloatVector g = w.fma(broadcast(rates.decay), load(m, gradient + i));
            FloatVector mean = load(m, first + i).fma(broadcast(Rates.BETA1), g.mul(broadcast(Rates.REST1)));
            FloatVector square = load(m, second + i)
                    .fma(broadcast(Rates.BETA2), g.mul(broadcast(Rates.REST2)).mul(g));
            mean.intoArray(m, first + i);
            square.intoArray(m, second + i);
            FloatVector root = square.sqrt().fma(broadcast(rates.rootScale), broadcast(Rates.EPSILON));
            mean.div(root)
                    .fma(broadcast(-rates.step), w.mul(broadcast(rates.shrink)))
                    .intoArray(m, weights + i);
        }
    }

    @Override
    public void transpose(float[] m, int source, int sourceStep, int target, int targetStep, int rows, int columns) {
        for (int c = 0; c < columns; c++) {
            for (int r = 0; r < rows; r++) {
                m[target + c * targetStep + r] = m[source + r * sourceStep + c];
            }
        }
    }
}
