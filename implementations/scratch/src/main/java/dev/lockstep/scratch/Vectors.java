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

    /**
     * {@code m[at]} in every lane, for an offset from {@link Arena#reserveNear}. The mask leaves such an offset as it is,
     * and proves it in range. A range check would be an exit from the kernel's loop, and with one the compiler now and
     * then keeps the running sums on the stack, at a quarter of the speed.
     */
    static FloatVector scalar(float[] m, int at) {
        return broadcast(m[at & (m.length - 1)]);
    }

    /**
     * Zero in place of subnormals. A dead unit's moments decay into them and stay, too small to move any weight, and
     * many processors take a hundred times longer over them.
     */
    static FloatVector flushed(FloatVector x) {
        return x.blend(FloatVector.zero(FLOATS), x.abs().lt(broadcast(Float.MIN_NORMAL)));
    }

    /** The same offset. Knowing that it is far from overflow, the compiler folds what is added into the address. */
    static int bounded(int offset) {
        return offset & Arena.MAX_OFFSET;
    }
}
