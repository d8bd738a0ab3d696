package dev.lockstep.app.gate;

import java.util.Locale;

/** From the mildest to the gravest. */
public enum Answer {
    NOT_JUDGED,
    PASS,
    INCONCLUSIVE,
    FAIL;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
