package dev.lockstep.app.sweep.search;

import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.jspecify.annotations.Nullable;

/** Uniform draws without repeats. Each trial number has a stream of its own. */
public record RandomSampler(List<Axis> axes, long seed) implements Sampler {
    /** With this many draws for each point taken, the last free one of a finite space is missed once in e^30. */
    private static final long DRAWS_PER_POINT = 30;

    @Override
    public double @Nullable [] propose(List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew) {
        int number = ranked.size() + pending.size();
        UniformRandomProvider random = stream(number);
        for (long draw = 0; draw < DRAWS_PER_POINT * (number + 1); draw++) {
            double[] point = random.doubles(axes.size()).toArray();
            if (isNew.test(point)) {
                return point;
            }
        }
        return null;
    }

    UniformRandomProvider stream(int number) {
        return new SplitMix64(new SplitMix64(new SplitMix64(seed).nextLong() + number).nextLong());
    }
}
