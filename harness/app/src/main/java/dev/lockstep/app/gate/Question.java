package dev.lockstep.app.gate;

import java.util.Locale;

/** What a gate asks of each implementation. */
public enum Question {
    CORRECTNESS,
    ACCURACY,
    CONVERGENCE,
    SPEED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
