package dev.lockstep.app.gate;

import dev.lockstep.training.speed.SpeedSample;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Processes of one build, as logarithms of their costs for a row and for a load from memory. Neighbours slow memory more
 * than arithmetic, and implementations follow it by anything from not at all to one for one. So two sets of timings are
 * compared at equal load cost, by an analysis of covariance.
 */
final class Timings {
    /** The slope before any timing is seen: from 0 to 1, and the ends are common. */
    private static final double PRIOR_SLOPE = 0.5;

    private static final double PRIOR_DEVIATION = 0.35;
    /** Load costs differ by this much on a steady machine. Such spread is the calibrations' own, and shows no slope. */
    private static final double LOAD_COST_NOISE = 0.02;
    /** Keeps timings that agree to the last digit from dividing by zero. */
    private static final double LEAST_VARIANCE = 1e-12;

    private final double[] costs;
    private final double[] loadCosts;

    Timings(List<Double> costs, List<Double> loadCosts) {
        this.costs = costs.stream().mapToDouble(Math::log).toArray();
        this.loadCosts = loadCosts.stream().mapToDouble(Math::log).toArray();
    }

    static Timings of(List<SpeedSample> samples) {
        return new Timings(
                samples.stream().map(SpeedSample::cost).toList(),
                samples.stream().map(SpeedSample::loadCost).toList());
    }

    /** The further memory's pace has moved and the less the slope is known, the wider the error. */
    Evidence slowdownSince(Timings before) {
        int degreesOfFreedom = costs.length + before.costs.length - 2;
        double loadSquares = squares(loadCosts) + squares(before.loadCosts);
        double products = products() + before.products();
        double fitted = products / Math.max(loadSquares, LEAST_VARIANCE);
        double residualVariance = Math.max(
                LEAST_VARIANCE, (squares(costsAt(fitted)) + squares(before.costsAt(fitted))) / (degreesOfFreedom - 1));

        double information = Math.max(0, loadSquares - degreesOfFreedom * Math.pow(LOAD_COST_NOISE, 2));
        double fittedWeight = information / residualVariance;
        double priorWeight = Math.pow(PRIOR_DEVIATION, -2);
        double slope = (fittedWeight * fitted + priorWeight * PRIOR_SLOPE) / (fittedWeight + priorWeight);

        double shift = Evidence.mean(loadCosts) - Evidence.mean(before.loadCosts);
        return Evidence.unpaired(before.costsAt(slope), costsAt(slope))
                .afterFitting(degreesOfFreedom)
                .widenedBy(shift * shift / (fittedWeight + priorWeight), degreesOfFreedom - 1);
    }

    /** The costs with memory's share taken out. */
    private double[] costsAt(double slope) {
        return IntStream.range(0, costs.length)
                .mapToDouble(i -> costs[i] - slope * loadCosts[i])
                .toArray();
    }

    private double products() {
        double meanLoadCost = Evidence.mean(loadCosts);
        return IntStream.range(0, costs.length)
                .mapToDouble(i -> costs[i] * (loadCosts[i] - meanLoadCost))
                .sum();
    }

    private static double squares(double[] values) {
        return Evidence.variance(values) * (values.length - 1);
    }
}
