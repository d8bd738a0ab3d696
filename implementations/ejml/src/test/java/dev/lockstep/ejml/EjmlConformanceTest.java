package dev.lockstep.ejml;

import dev.lockstep.api.Implementation;
import dev.lockstep.conformance.ConformanceSuite;

class EjmlConformanceTest extends ConformanceSuite {
    @Override
    protected Implementation implementation() {
        return new EjmlImplementation();
    }
}
