package dev.lockstep.dl4j;

import dev.lockstep.api.Implementation;
import dev.lockstep.conformance.ConformanceSuite;

class Dl4jConformanceTest extends ConformanceSuite {
    @Override
    protected Implementation implementation() {
        return new Dl4jImplementation();
    }
}
