package dev.lockstep.reference;

/** Float64 values, each with how far from it a correct float32 computation can land. */
record Bounded(double[] value, double[] error) {
    /** The largest relative error of one float32 operation. */
    static final double ROUNDOFF = 0x1p-24;
    /** Covers results that underflow or are flushed to zero. */
    static final double UNDERFLOW = 1e-35;
    /** Beyond this a square or a long sum can overflow float32, and no result can be called wrong. */
    static final double LARGEST = 1e15;

    Bounded(int length) {
        this(new double[length], new double[length]);
    }

    static Bounded exact(float[] values) {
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
    static double runningRoundoff(int terms) {
        return (terms + 8.0) * ROUNDOFF;
    }

    static double[] widen(float[] values) {
        double[] wide = new double[values.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }

    static float[] narrow(double[] values) {
        float[] narrow = new float[values.length];
        for (int i = 0; i < narrow.length; i++) {
            narrow[i] = (float) values[i];
        }
        return narrow;
    }

    int length() {
        return value.length;
    }

    void set(int index, double newValue, double newError) {
        value[index] = newValue;
        error[index] = newError;
    }

    /** False for NaN. */
    boolean admits(int index, double actual) {
        return Math.abs(actual - value[index]) <= error[index] + UNDERFLOW;
    }
}
