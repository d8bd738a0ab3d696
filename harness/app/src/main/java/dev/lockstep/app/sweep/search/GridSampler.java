package dev.lockstep.app.sweep.search;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every combination in turn, the last axis changing fastest. */
public record GridSampler(List<Axis> axes) implements Sampler {
    @Override
    public double @Nullable [] propose(List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew) {
        int rest = ranked.size() + pending.size();
        double[] point = new double[axes.size()];
        for (int d = point.length - 1; d >= 0; d--) {
            Axis axis = axes.get(d);
            point[d] = axis.centre(rest % axis.cells());
            rest /= axis.cells();
        }
        return rest == 0 ? point : null;
    }
}
