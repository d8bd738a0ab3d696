package dev.lockstep.app.sweep.search;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every combination in turn, the last axis changing fastest. */
public final class GridSampler implements Sampler {
    private final List<Axis> axes;
    private int next;

    public GridSampler(List<Axis> axes) {
        this.axes = axes;
    }

    @Override
    public double @Nullable [] propose(List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew) {
        double[] point;
        do {
            point = pointAt(next++);
        } while (point != null && !isNew.test(point));
        return point;
    }

    private double @Nullable [] pointAt(int index) {
        int rest = index;
        double[] point = new double[axes.size()];
        for (int d = point.length - 1; d >= 0; d--) {
            Axis axis = axes.get(d);
            point[d] = axis.centre(rest % axis.cells());
            rest /= axis.cells();
        }
        return rest == 0 ? point : null;
    }
}
