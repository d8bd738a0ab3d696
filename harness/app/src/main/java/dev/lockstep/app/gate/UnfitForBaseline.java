package dev.lockstep.app.gate;

/** An implementation was wrong, failed or diverged, so its figures are nothing to hold later changes to. */
public final class UnfitForBaseline extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnfitForBaseline(String implementation, String reason) {
        super("No baseline was recorded, because of " + implementation + ": " + reason);
    }
}
