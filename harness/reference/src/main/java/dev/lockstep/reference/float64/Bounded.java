package dev.lockstep.reference.float64;

/** Float64 values, each with how far from it a correct float32 computation can land. */
public record Bounded(double[] value, double[] error) {
    /** The largest relative error of one float32 operation. */
    static final double ROUNDOFF = 0x1p-24;
    /** Covers results that underflow or are flushed to zero. */
    public static final double UNDERFLOW = 1e-35;
    /** Beyond this a square or a long sum can overflow float32, and no result can be called wrong. */
    public static final double LARGEST = 1e15;

    public Bounded(int length) {
        this(new double[length], new double[length]);
    }

    public static Bounded exact(float[] values) {
        return new Bounded(widen(values), new double[values.length]);
    }

    /**
     * The error of a sum of products in any order, relative to the sum of their magnitudes. Each addition rounds a
     * partial sum, and those average half of the whole.
     */
    static double sumRoundoff(int terms) {
        return (terms / 2.0 + 8) * ROUNDOFF;
    }

    /** The error of adding small terms one by one to a value, relative to that value. */
    public static double runningRoundoff(int terms) {
        return (terms + 8.0) * ROUNDOFF;
    }

    public static double[] widen(float[] values) {
        double[] wide = new double[values.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }

    public static float[] narrow(double[] values) {
        float[] narrow = new float[values.length];
        for (int i = 0; i < narrow.length; i++) {
            narrow[i] = (float) values[i];
        }
        return narrow;
    }

    public int length() {
        return value.length;
    }

    void set(int index, double newValue, double newError) {
        value[index] = newValue;
        error[index] = newError;
    }

    void copyTo(Bounded target, int offset) {
        System.arraycopy(value, 0, target.value, offset, length());
        System.arraycopy(error, 0, target.error, offset, length());
    }

    /** False for NaN. */
    public boolean admits(int index, double actual) {
        return Math.abs(actual - value[index]) <= error[index] + UNDERFLOW;
    }
}
