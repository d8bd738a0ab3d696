package dev.lockstep.scratch;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The platform's widest vectors. The compiler makes instructions of them only where the species is a constant. */
final class Vectors {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED.length() > Arena.LINE
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    static final int LANES = FLOATS.length();

    private Vectors() {}

    static FloatVector load(float[] m, int at) {
        return FloatVector.fromArray(FLOATS, m, at);
    }

    static FloatVector broadcast(float value) {
        return FloatVector.broadcast(FLOATS, value);
    }

    /** The same offset. Knowing that it is far from overflow, the compiler folds what is added into the address. */
    static int bounded(int offset) {
        return offset & Arena.MAX_OFFSET;
    }
}
