package dev.lockstep.scratch;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import dev.lockstep.conformance.ConformanceSuite;

class ScalarConformanceTest extends ConformanceSuite {
    @Override
    protected Implementation implementation() {
        return new Implementation() {
            @Override
            public String name() {
                return "scalar";
            }

            @Override
            public String library() {
                return "JDK";
            }

            @Override
            public Trainer open(Setup setup) {
                return new ScratchTrainer(setup, new ScalarKernels("under test"));
            }
        };
    }
}
