package dev.lockstep.reference;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;

public final class CrossCheck {
    private CrossCheck() {}

    public static CheckResult run(Implementation implementation, Setup setup, TrainingPlan plan, Depth depth) {
        return new CheckResult(false, "the cross-check is not built yet");
    }
}
