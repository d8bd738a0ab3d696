package dev.lockstep.scratch;

/** The kernels as plain loops: the fallback, and what the vector kernels are tested against. */
final class ScalarKernels implements Kernels {
    private final String reason;

    ScalarKernels(String reason) {
        this.reason = reason;
    }

    @Override
    public int lanes() {
        return 4;
    }

    @Override
    public String description() {
        return "scalar: " + reason;
    }

    @Override
    public void multiply(float[] m, Block block, long[] masks, int first) {
        for (int r = 0; r < block.rows; r++) {
            multiplyRow(m, block, r, masks[first + r]);
        }
    }

    @Override
    public void multiplyNarrow(float[] m, Block block) {
        for (int r = 0; r < block.rows; r++) {
            multiplyRow(m, block, r, Bits.lowest(block.depth));
        }
    }

    private static void multiplyRow(float[] m, Block block, int r, long terms) {
        for (int c = 0; c < block.columns; c += 4) {
            float sum0 = 0;
            float sum1 = 0;
            float sum2 = 0;
            float sum3 = 0;
            for (long rest = terms; rest != 0; rest &= rest - 1) {
                int k = Long.numberOfTrailingZeros(rest);
                float x = m[block.left + r * block.leftRowStep + k * block.leftDepthStep];
                int right = block.right + k * block.rightStep + c;
                sum0 += x * m[right];
                sum1 += x * m[right + 1];
                sum2 += x * m[right + 2];
                sum3 += x * m[right + 3];
            }
            int source = block.source + r * block.sourceStep + c;
            int target = block.target + r * block.targetStep + c;
            m[target] = m[source] + block.scale * sum0;
            m[target + 1] = m[source + 1] + block.scale * sum1;
            m[target + 2] = m[source + 2] + block.scale * sum2;
            m[target + 3] = m[source + 3] + block.scale * sum3;
        }
    }

    @Override
    public long nonZeros(float[] m, int at) {
        long mask = 0;
        for (int k = 0; k < Sizes.DEPTH; k++) {
            mask |= (Float.floatToRawIntBits(m[at + k]) != 0 ? 1L : 0L) << k;
        }
        return mask;
    }

    @Override
    public void relu(float[] m, int z, int addend, int count) {
        for (int i = 0; i < count; i++) {
            m[z + i] = Math.max(m[z + i] + m[addend + i], 0);
        }
    }

    @Override
    public void squash(float[] m, int z, int addend, int count, boolean tanh) {
        for (int i = 0; i < count; i++) {
            float x = m[z + i] + m[addend + i];
            m[z + i] = (float) (tanh ? StrictMath.tanh(x) : 1 / (1 + StrictMath.exp(-x)));
        }
    }

    @Override
    public void reluSlope(float[] m, int delta, int output, int count) {
        for (int i = 0; i < count; i++) {
            m[delta + i] = m[output + i] == 0 ? 0 : m[delta + i];
        }
    }

    @Override
    public void squashSlope(float[] m, int delta, int output, int count, boolean tanh) {
        for (int i = 0; i < count; i++) {
            float y = m[output + i];
            m[delta + i] *= tanh ? 1 - y * y : y * (1 - y);
        }
    }

    @Override
    public void sgd(float[] m, int weights, int gradient, int velocity, int count, Rates rates) {
        for (int i = 0; i < count; i++) {
            float g = m[gradient + i] + rates.decay * m[weights + i];
            m[velocity + i] = rates.momentum * m[velocity + i] + g;
            m[weights + i] -= rates.step * m[velocity + i];
        }
    }

    @Override
    public void adam(float[] m, int weights, int gradient, int first, int second, int count, Rates rates) {
        for (int i = 0; i < count; i++) {
            float g = m[gradient + i] + rates.decay * m[weights + i];
            m[first + i] = Rates.BETA1 * m[first + i] + Rates.REST1 * g;
            m[second + i] = Rates.BETA2 * m[second + i] + Rates.REST2 * g * g;
            float root = (float) Math.sqrt(m[second + i]) * rates.rootScale + Rates.EPSILON;
            m[weights + i] = rates.shrink * m[weights + i] - rates.step * (m[first + i] / root);
        }
    }
}
