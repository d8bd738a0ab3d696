package dev.lockstep.app.sweep.search;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * A density on the unit cube: a uniform floor, and around each point one kernel over all the axes at once, so that
 * settings which work only together are proposed together.
 */
final class Parzen {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final double NARROWEST = 0.03;
    private static final double WIDEST = 0.5;

    private final List<Axis> axes;
    private final double[][] centres;
    private final double[][] widths;
    /** Each kernel's share of the whole; the floor has the rest. */
    private final double[] shares;
    /** Each kernel's share, times what makes it integrate to 1 inside the cube. */
    private final double[] heights;
    /** The floor's share, which is also how often a kernel forgets its choice on an unordered axis. */
    private final double floor;

    Parzen(List<Axis> axes, List<double[]> points, IntToDoubleFunction weightAt) {
        this.axes = axes;
        centres = points.toArray(double[][]::new);
        floor = 1.0 / (centres.length + 1);
        double total = IntStream.range(0, centres.length).mapToDouble(weightAt).sum();
        shares = new double[centres.length];
        Arrays.setAll(shares, k -> (1 - floor) * weightAt.applyAsDouble(k) / total);
        heights = shares.clone();
        widths = new double[centres.length][axes.size()];
        for (int d = 0; d < axes.size(); d++) {
            if (axes.get(d).ordered()) {
                fitWidths(d);
            }
        }
    }

    /** A kernel reaches its farther neighbour along the axis: narrow where points crowd, wide where they are few. */
    private void fitWidths(int d) {
        double[] sorted =
                Arrays.stream(centres).mapToDouble(centre -> centre[d]).sorted().toArray();
        int cells = axes.get(d).cells();
        double narrowest = Math.max(Math.max(NARROWEST, floor / 2), cells == 0 ? 0 : 0.5 / cells);
        for (int k = 0; k < centres.length; k++) {
            double centre = centres[k][d];
            int at = Arrays.binarySearch(sorted, centre);
            double below = at == 0 ? 0 : centre - sorted[at - 1];
            double above = at == sorted.length - 1 ? 0 : sorted[at + 1] - centre;
            double width = Math.min(WIDEST, Math.max(narrowest, Math.max(below, above)));
            widths[k][d] = width;
            heights[k] /= width * Math.sqrt(2 * Math.PI) * NORMAL.probability(-centre / width, (1 - centre) / width);
        }
    }

    double density(double[] point) {
        double sum = floor;
        for (int k = 0; k < centres.length; k++) {
            double height = heights[k];
            double squares = 0;
            for (int d = 0; d < point.length; d++) {
                if (widths[k][d] > 0) {
                    double distance = (point[d] - centres[k][d]) / widths[k][d];
                    squares += distance * distance;
                } else {
                    Axis axis = axes.get(d);
                    boolean same = axis.cell(point[d]) == axis.cell(centres[k][d]);
                    height *= floor + (same ? (1 - floor) * axis.cells() : 0);
                }
            }
            sum += height * Math.exp(-squares / 2);
        }
        return sum;
    }

    double[] sample(UniformRandomProvider random) {
        double[] point = random.doubles(axes.size()).toArray();
        double left = random.nextDouble();
        for (int k = 0; k < centres.length; k++) {
            left -= shares[k];
            if (left < 0) {
                moveNear(k, point, random);
                break;
            }
        }
        return point;
    }

    private void moveNear(int k, double[] point, UniformRandomProvider random) {
        ZigguratSampler.NormalizedGaussian gaussian = ZigguratSampler.NormalizedGaussian.of(random);
        for (int d = 0; d < point.length; d++) {
            if (widths[k][d] > 0) {
                do {
                    point[d] = centres[k][d] + widths[k][d] * gaussian.sample();
                } while (point[d] < 0 || point[d] >= 1);
            } else if (random.nextDouble() >= floor) {
                point[d] = centres[k][d];
            }
        }
    }
}
