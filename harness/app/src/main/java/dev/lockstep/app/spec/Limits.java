package dev.lockstep.app.spec;

/** The most that Lockstep takes. docs/spec.md states the same figures. */
public final class Limits {
    public static final int SPEC_BYTES = 1 << 20;
    public static final int SPEC_DEPTH = 16;
    /** Values are counted with every alias expanded. */
    public static final int SPEC_VALUES = 100_000;

    public static final int HIDDEN_LAYERS = 100;
    public static final int WIDTH = 100_000;
    public static final int PARAMETERS = 100_000_000;
    public static final int EPOCHS = 1_000_000;
    public static final int SEEDS = 1_000;
    public static final int TRIALS = 100_000;

    /** Trials times seeds times implementations. */
    public static final int RUNS = 1_000_000;
    /** The epochs of all of a command's runs together, each of which is stored. */
    public static final int TOTAL_EPOCHS = 100_000_000;
    /** Floating-point operations over all of a command's runs, which is over a month at 300 GFLOP/s. */
    public static final long OPERATIONS = 1_000_000_000_000_000_000L;

    public static final int ROWS = 50_000_000;
    /** Rows times features, and also a batch's rows times the widest layer. */
    public static final int VALUES = 500_000_000;

    public static final int CLASSES = 1_000;
    public static final int CATEGORIES = 10_000;

    private Limits() {}
}
