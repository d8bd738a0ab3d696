package dev.lockstep.conformance;

import dev.lockstep.api.Implementation;
import dev.lockstep.reference.ReferenceImplementation;

class ReferenceConformanceTest extends ConformanceSuite {
    @Override
    protected Implementation implementation() {
        return new ReferenceImplementation();
    }
}
