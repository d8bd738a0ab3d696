package dev.lockstep.app.sweep.search;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the points of a search. The same calls give the same points, so a search can be replayed. */
public interface Sampler {
    /** How many points to propose before waiting for results, when this many have been tried. */
    default int generationSize(int tried) {
        return Integer.MAX_VALUE;
    }

    /**
     * The next point, or null if no new one is left.
     *
     * @param ranked the points of earlier generations, best first
     * @param pending the points of this generation so far
     * @param isNew false for a point whose settings have been proposed before
     */
    double @Nullable [] propose(List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew);
}
