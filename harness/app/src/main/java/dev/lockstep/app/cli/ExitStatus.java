package dev.lockstep.app.cli;

final class ExitStatus {
    static final int SUCCESS = 0;
    /** A check, a gate or a run failed. */
    static final int FAILED = 1;

    static final int BAD_INPUT = 2;
    static final int INCONCLUSIVE = 3;

    private ExitStatus() {}
}
