package dev.lockstep.app.sweep.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * The tree-structured Parzen estimator of Bergstra et al. (2011): of some points drawn near the best trials, it takes
 * the one that is likeliest among the best against the rest. It uses ranks only, so a diverged trial is simply a bad one.
 */
public final class TpeSampler implements Sampler {
    private static final int RANDOM_START = 10;
    private static final int CANDIDATES = 24;
    private static final double GOOD_SHARE = 0.15;
    private static final int MOST_GOOD = 25;
    /** Past this many the rest are thinned, so that a proposal costs no more late in a long search. */
    private static final int MOST_BAD = 500;

    private final List<Axis> axes;
    private final RandomSampler uniform;
    private final int generation;

    public TpeSampler(List<Axis> axes, long seed, int generation) {
        this.axes = axes;
        this.generation = generation;
        uniform = new RandomSampler(axes, seed);
    }

    @Override
    public int generationSize(int tried) {
        return tried == 0 ? Math.max(RANDOM_START, generation) : generation;
    }

    @Override
    public double @Nullable [] propose(List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew) {
        double[] point = ranked.isEmpty() ? null : mostPromising(ranked, pending, isNew);
        return point != null ? point : uniform.propose(ranked, pending, isNew);
    }

    private double @Nullable [] mostPromising(
            List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew) {
        int goodCount = Math.min(MOST_GOOD, (int) Math.ceil(GOOD_SHARE * ranked.size()));
        Parzen good = new Parzen(axes, ranked.subList(0, goodCount), rank -> goodCount - rank);
        // Counting the pending points as bad spreads a generation out.
        List<double[]> others = new ArrayList<>(pending);
        for (int rank = goodCount; rank < ranked.size(); rank += 1 + ranked.size() / MOST_BAD) {
            others.add(ranked.get(rank));
        }
        Parzen bad = new Parzen(axes, others, rank -> 1);

        UniformRandomProvider random = uniform.stream(ranked.size() + pending.size());
        double[] best = null;
        double bestRatio = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < CANDIDATES; i++) {
            double[] candidate = good.sample(random);
            double ratio = good.density(candidate) / bad.density(candidate);
            if (ratio > bestRatio && isNew.test(candidate)) {
                best = candidate;
                bestRatio = ratio;
            }
        }
        return best;
    }
}
