package dev.lockstep.scratch;

import dev.lockstep.api.Implementation;
import dev.lockstep.conformance.ConformanceSuite;

class ScratchConformanceTest extends ConformanceSuite {
    @Override
    protected Implementation implementation() {
        return new Scratch();
    }
}
