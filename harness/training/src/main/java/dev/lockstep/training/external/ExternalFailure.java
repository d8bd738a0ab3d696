package dev.lockstep.training.external;

/** The program could not start, reported an error, broke the protocol or died. */
final class ExternalFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    ExternalFailure(String message) {
        super(message);
    }
}
