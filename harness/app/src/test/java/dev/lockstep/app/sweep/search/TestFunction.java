package dev.lockstep.app.sweep.search;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Standard functions for optimisers, on the unit cube and shifted so that each minimum is 0. */
enum TestFunction {
    BRANIN(2),
    ROSENBROCK(3),
    STYBLINSKI_TANG(4),
    HARTMANN(6),
    ACKLEY(3),
    LEVY(5);

    static final int SEEDS = 20;
    static final int TRIALS = Integer.getInteger("trials", 50);
    static final int GENERATION = 4;

    private static final double[] HARTMANN_DEPTHS = {1, 1.2, 3, 3.2};
    private static final double[][] HARTMANN_SLOPES = {
        {10, 3, 17, 3.5, 1.7, 8}, {0.05, 10, 17, 0.1, 8, 14}, {3, 3.5, 1.7, 10, 17, 8}, {17, 8, 0.05, 10, 0.1, 14}
    };
    private static final double[][] HARTMANN_CENTRES = {
        {.1312, .1696, .5569, .0124, .8283, .5886},
        {.2329, .4135, .8307, .3736, .1004, .9991},
        {.2348, .1451, .3522, .2883, .3047, .6650},
        {.4047, .8828, .8732, .5743, .1091, .0381}
    };

    final int dimensions;

    TestFunction(int dimensions) {
        this.dimensions = dimensions;
    }

    double at(double[] unit) {
        return switch (this) {
            case BRANIN -> branin(15 * unit[0] - 5, 15 * unit[1]);
            case ROSENBROCK -> rosenbrock(spread(unit, -5, 10));
            case STYBLINSKI_TANG ->
                Arrays.stream(spread(unit, -5, 5))
                        .map(x -> (pow(x, 4) - 16 * x * x + 5 * x) / 2 + 39.16617)
                        .sum();
            case HARTMANN -> hartmann(unit);
            case ACKLEY -> ackley(spread(unit, -15, 30));
            case LEVY -> levy(spread(unit, -10, 10));
        };
    }

    /** The best value that each seed's search finds. */
    double[] bestValues(BiFunction<List<Axis>, Long, Sampler> samplers) {
        List<Axis> axes = Collections.nCopies(dimensions, Axis.RANGE);
        return LongStream.range(0, SEEDS)
                .mapToDouble(seed -> search(samplers.apply(axes, seed)))
                .toArray();
    }

    private double search(Sampler sampler) {
        List<double[]> ranked = new ArrayList<>();
        while (ranked.size() < TRIALS) {
            int size = Math.min(TRIALS - ranked.size(), sampler.generationSize(ranked.size()));
            List<double[]> pending = new ArrayList<>();
            while (pending.size() < size) {
                pending.add(sampler.propose(ranked, pending, point -> true));
            }
            ranked.addAll(pending);
            ranked.sort(Comparator.comparingDouble(this::at));
        }
        return at(ranked.get(0));
    }

    /** How often a value of the first is below one of the second: the Mann-Whitney U, as a share. */
    static double winShare(double[] first, double[] second) {
        return Arrays.stream(first)
                        .map(one -> Arrays.stream(second)
                                .filter(other -> one < other)
                                .count())
                        .sum()
                / (first.length * second.length);
    }

    private static double[] spread(double[] unit, double low, double high) {
        return Arrays.stream(unit).map(u -> low + u * (high - low)).toArray();
    }

    private static double branin(double x, double y) {
        return pow(y - 5.1 * x * x / (4 * PI * PI) + 5 * x / PI - 6, 2) + 10 * (1 - 1 / (8 * PI)) * cos(x) + 9.602113;
    }

    private static double rosenbrock(double[] x) {
        return IntStream.range(1, x.length)
                .mapToDouble(i -> 100 * pow(x[i] - x[i - 1] * x[i - 1], 2) + pow(1 - x[i - 1], 2))
                .sum();
    }

    private static double hartmann(double[] x) {
        double value = 3.32237;
        for (int well = 0; well < HARTMANN_DEPTHS.length; well++) {
            double distance = 0;
            for (int d = 0; d < x.length; d++) {
                distance += HARTMANN_SLOPES[well][d] * pow(x[d] - HARTMANN_CENTRES[well][d], 2);
            }
            value -= HARTMANN_DEPTHS[well] * exp(-distance);
        }
        return value;
    }

    private static double ackley(double[] x) {
        double squares = Arrays.stream(x).map(v -> v * v).sum() / x.length;
        double waves = Arrays.stream(x).map(v -> cos(2 * PI * v)).sum() / x.length;
        return 20 + Math.E - 20 * exp(-0.2 * sqrt(squares)) - exp(waves);
    }

    private static double levy(double[] x) {
        double[] w = Arrays.stream(x).map(v -> 1 + (v - 1) / 4).toArray();
        double last = w[w.length - 1];
        return pow(sin(PI * w[0]), 2)
                + Arrays.stream(w, 0, w.length - 1)
                        .map(v -> pow(v - 1, 2) * (1 + 10 * pow(sin(PI * v + 1), 2)))
                        .sum()
                + pow(last - 1, 2) * (1 + pow(sin(2 * PI * last), 2));
    }
}
