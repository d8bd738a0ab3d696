package dev.lockstep.app.support;

import java.util.List;

/** Something that the user can mend. Each problem names its place and its remedy; the command line exits with 2. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String problem) {
        super(problem);
    }

    public BadInput(String problem, Throwable cause) {
        super(problem, cause);
    }

    public BadInput(List<String> problems) {
        this(String.join("\n", problems));
    }

    public static void throwIfAny(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
    }
}
