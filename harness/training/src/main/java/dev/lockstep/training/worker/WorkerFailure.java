package dev.lockstep.training.worker;

/** A job did not finish. The message says why, with the worker's last lines of output if it died. */
public final class WorkerFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final boolean interrupted;

    public WorkerFailure(String reason, boolean interrupted) {
        super(reason);
        this.interrupted = interrupted;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** For a command that reports an implementation's failure and goes on, which it must not do after Ctrl-C. */
    public String reasonUnlessInterrupted() {
        if (interrupted) {
            throw this;
        }
        return reason();
    }

    /** The user stopped it, as with Ctrl-C, so the implementation is not at fault and nothing more should start. */
    public boolean interrupted() {
        return interrupted;
    }
}
