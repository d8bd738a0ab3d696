package dev.lockstep.training.external;

/** The program could not start, reported an error, broke the protocol or died. */
@SuppressWarnings("OverrideThrowableToString")
public final class ExternalFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** With no stack trace and no class name in its text: the fault lies in the program, not in this JVM. */
    ExternalFailure(String message) {
        super(message, null, true, false);
    }

    @Override
    public String toString() {
        return String.valueOf(getMessage());
    }
}
