package dev.lockstep.scratch;

/** Each loss's gradient in one row's logits {@code z}, times {@code share}: that row's part in the batch's mean. */
final class Losses {
    private Losses() {}

    static void crossEntropy(float[] m, int z, int delta, int classes, int label, float share) {
        int largest = Integer.MIN_VALUE;
        for (int c = 0; c < classes; c++) {
            largest = Math.max(largest, ordered(Float.floatToRawIntBits(m[z + c])));
        }
        float max = Float.intBitsToFloat(ordered(largest));
        double sum = 0;
        for (int c = 0; c < classes; c++) {
            m[delta + c] = (float) exp(m[z + c] - max);
            sum += m[delta + c];
        }
        float own = (float) ((m[delta + label] - sum) / sum * share);
        float scale = (float) (share / sum);
        for (int c = 0; c < classes; c++) {
            m[delta + c] *= scale;
        }
        m[delta + label] = own;
    }

    /** Makes a float's bits sort as the float does, and back: the maximum of ints is much the quicker. */
    private static int ordered(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }

    static void perceptron(float[] m, int z, int delta, int label, float share) {
        float y = 2 * label - 1;
        m[delta] = y * m[z] <= 0 ? -y * share : 0;
    }

    /** For {@code x <= 0}, to a float's precision. {@code Math.exp} does not promise the same bits every time. */
    static double exp(float x) {
        if (x < -104) {
            return 0;
        }
        // x = n ln 2 + r. Adding the rounder leaves n in the lowest bits, with a double exponent's bias.
        double rounder = 0x1.8p52 + 1023;
        double rounded = x * 1.4426950408889634 + rounder;
        double r = x - (rounded - rounder) * 0.6931471805599453;
        double r2 = r * r;
        double low = 1 + r + r2 * (1.0 / 2 + r * (1.0 / 6));
        double high = 1.0 / 24 + r * (1.0 / 120) + r2 * (1.0 / 720 + r * (1.0 / 5040));
        return (low + r2 * r2 * high) * Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << 52);
    }
}
