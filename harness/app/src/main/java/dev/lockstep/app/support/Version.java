package dev.lockstep.app.support;

import java.util.Objects;

public final class Version {
    /** From the jar's manifest, which loose class files lack. */
    public static final String CURRENT =
            Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

    private Version() {}
}
