package dev.lockstep.app.sweep.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Proposes generations of configurations and takes each through the rungs. It decides only when a whole rung is known,
 * and only from figures up to that rung, so a replay over stored trials makes the same decisions.
 */
public final class Search {
    /** The configurations of a search, numbered from 0 in the order in which they were added. */
    public interface Field {
        boolean isNew(double[] point);

        void add(double[] point);

        /** Brings each to this many epochs, or to its own end. False if the sweep was stopped first. */
        boolean train(List<Integer> configurations, int epochs);

        /** The best within this many epochs, lower being better; infinite if it diverged or failed by then. */
        double cost(int configuration, int epochs);

        void prune(int configuration);
    }

    private record Result(int configuration, double cost) {
        static final Comparator<Result> BEST_FIRST =
                Comparator.comparingDouble(Result::cost).thenComparingInt(Result::configuration);
    }

    private final Sampler sampler;
    private final Halving halving;
    private final Field field;
    private final List<double[]> points = new ArrayList<>();
    /** For each rung, every configuration of any generation that got there. */
    private final List<List<Result>> reached = new ArrayList<>();
    /** Each configuration at the last rung that it got to. */
    private final List<Result> finals = new ArrayList<>();

    public Search(Sampler sampler, Halving halving, Field field) {
        this.sampler = sampler;
        this.halving = halving;
        this.field = field;
        halving.rungs().forEach(rung -> reached.add(new ArrayList<>()));
    }

    /** Tries up to this many configurations. False if it was stopped first. */
    public boolean run(int configurations) {
        while (true) {
            List<Integer> generation = propose(configurations);
            if (generation.isEmpty()) {
                return true;
            }
            if (!climb(generation)) {
                return false;
            }
        }
    }

    /** Adds the next generation to the field, and returns its numbers. */
    private List<Integer> propose(int configurations) {
        finals.sort(Result.BEST_FIRST);
        List<double[]> ranked = finals.stream()
                .map(result -> points.get(result.configuration()))
                .toList();
        int first = points.size();
        int size = Math.min(configurations - first, sampler.generationSize(first));
        List<double[]> pending = new ArrayList<>();
        while (pending.size() < size) {
            double[] point = sampler.propose(ranked, pending, field::isNew);
            if (point == null) {
                break;
            }
            field.add(point);
            pending.add(point);
        }
        points.addAll(pending);
        return IntStream.range(first, points.size()).boxed().toList();
    }

    private boolean climb(List<Integer> generation) {
        List<Integer> alive = generation;
        for (int rung = 0; rung < reached.size() && !alive.isEmpty(); rung++) {
            int epochs = halving.rungs().get(rung);
            if (!field.train(alive, epochs)) {
                return false;
            }
            List<Result> results = alive.stream()
                    .map(number -> new Result(number, field.cost(number, epochs)))
                    .toList();
            if (rung == reached.size() - 1) {
                finals.addAll(results);
            } else {
                alive = cut(results, reached.get(rung));
            }
        }
        return true;
    }

    private List<Integer> cut(List<Result> results, List<Result> rivals) {
        rivals.addAll(results);
        rivals.sort(Result.BEST_FIRST);
        Set<Result> best = new HashSet<>(rivals.subList(0, Halving.survivors(rivals.size())));
        List<Integer> survivors = new ArrayList<>();
        for (Result result : results) {
            if (best.contains(result) && Double.isFinite(result.cost())) {
                survivors.add(result.configuration());
            } else {
                field.prune(result.configuration());
                finals.add(result);
            }
        }
        return survivors;
    }
}
