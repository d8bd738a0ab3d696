package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Chart;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Colours;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Plot;
import dev.lockstep.app.document.Plot.Mark;
import dev.lockstep.app.document.Plot.Point;
import dev.lockstep.app.sweep.Effects;
import dev.lockstep.app.sweep.Leaderboard;
import dev.lockstep.app.sweep.Parameter;
import dev.lockstep.app.sweep.Standing;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Metric;
import dev.lockstep.training.MetricUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The charts of a sweep's page, apart from its curves. */
final class SweepCharts {
    /** Losses that span more than this factor get a log axis. */
    private static final int WIDE_SPAN = 10;

    /** A parameter as the heat map and the parallel coordinates draw it. */
    record Dimension(ChartAxis axis, List<String> levels, double min, double max) {}

    /** A configuration, with its place on each dimension's axis and among each one's levels. */
    record Row(String key, String name, String state, double score, String text, double[] places, int[] levels) {}

    /** @param rows best first */
    record Space(List<Dimension> dimensions, ChartAxis score, boolean lowerIsBetter, List<Row> rows) {}

    private final Leaderboard board;
    private final List<Parameter> parameters;
    private final List<Standing> scored;
    private final ChartAxis scoreAxis;

    SweepCharts(Leaderboard board) {
        this.board = board;
        parameters = board.sweep().parameters();
        scored = board.standings().stream().filter(Standing::hasScore).toList();
        Sample scores = Sample.of(scored, standing -> standing.score().mean());
        Scale forLoss = scores.min() > 0 && scores.max() > WIDE_SPAN * scores.min() ? Scale.LOG : Scale.LINEAR;
        scoreAxis = ChartAxis.of(
                Figures.capitalised(board.metricName()),
                board.sweep().metric().unit() == MetricUnit.SHARE ? Scale.PERCENT : forLoss);
    }

    static String key(Standing standing) {
        return "trial-" + standing.number();
    }

    List<Block> space() {
        Space space = new Space(
                parameters.stream()
                        .map(one -> new Dimension(axisOf(one), one.levels(), one.min(), one.max()))
                        .toList(),
                scoreAxis,
                !board.sweep().metric().isHigherBetter(),
                board.standings().stream().map(this::row).toList());
        Chart parallel = Chart.drawnBy("parallel", "parallel", "Parallel coordinates", space)
                .withNote("Drag along an axis to select the configurations that cross it.");
        Chart heat = Chart.drawnBy("heatmap", "heatmap", "Heat map", space)
                .withNote(
                        "A cell shows the best configuration in it, shaded by rank with the strongest colour first. Click one to select it.");
        return parameters.size() < 2
                ? List.of(parallel)
                : parameters.size() > 3 ? List.of(heat, parallel) : List.of(heat.half(), parallel.half());
    }

    private Row row(Standing standing) {
        double score = standing.score().mean();
        return new Row(
                key(standing),
                board.settings(standing),
                standing.state().label(),
                score,
                standing.hasScore() ? board.format(score) : standing.state().label(),
                IntStream.range(0, parameters.size())
                        .mapToDouble(d -> place(standing, d))
                        .toArray(),
                IntStream.range(0, parameters.size())
                        .map(d -> level(standing, d))
                        .toArray());
    }

    List<Block> effects() {
        return scored.isEmpty()
                ? List.of()
                : IntStream.range(0, parameters.size()).mapToObj(this::effect).toList();
    }

    private Block effect(int d) {
        Plot plot = new Plot(axisOf(parameters.get(d)), scoreAxis);
        Function<Standing, Point> point = standing -> at(place(standing, d), standing);
        Map<Integer, Point> bestByLevel = new TreeMap<>();
        scored.forEach(standing -> bestByLevel.putIfAbsent(level(standing, d), point.apply(standing)));
        addDots(plot, point);
        plot.add(Mark.LINE, "Best", Colours.GOOD, List.copyOf(bestByLevel.values()));
        double share = Effects.shareExplained(board, d);
        return plot.chart("effect-" + d, parameters.get(d).name())
                .withNote(
                        Double.isNaN(share)
                                ? ""
                                : "By itself it explains " + Figures.fixed(100 * share, 0)
                                        + "% of the variation in rank.")
                .half();
    }

    List<Block> search() {
        return scored.isEmpty() ? List.of() : List.of(bestSoFar(), againstCost());
    }

    private Block bestSoFar() {
        Plot plot = new Plot(ChartAxis.of("Trial", Scale.WHOLE), scoreAxis);
        addDots(plot, standing -> at(standing.number(), standing));
        List<Point> steps = new ArrayList<>();
        Standing best = null;
        for (Standing standing : board.inOrderTried()) {
            if (standing.hasScore() && (best == null || standing.cost() < best.cost())) {
                if (best != null) {
                    steps.add(at(standing.number(), best));
                }
                best = standing;
                steps.add(at(standing.number(), best));
            }
        }
        if (best != null) {
            steps.add(at(board.sweep().configurations().size(), best));
        }
        plot.add(Mark.LINE, "Best so far", Colours.GOOD, steps);
        return plot.chart("best-so-far", "Best so far").half();
    }

    private Block againstCost() {
        Plot plot = new Plot(
                ChartAxis.of("GFLOP to the best epoch", Scale.LOG), ChartAxis.of("Validation accuracy", Scale.PERCENT));
        List<Point> points = addDots(
                plot,
                standing -> Point.at(
                                Effects.operations(board, standing) / 1e9,
                                standing.atBest(Metric.ACCURACY.on(DataSplit.VALIDATION)::of)
                                        .mean())
                        .withNote(board.settings(standing)));
        List<Point> front = new ArrayList<>();
        points.stream()
                .sorted(Comparator.comparingDouble(Point::x).thenComparingDouble(point -> -point.y()))
                .forEachOrdered(point -> {
                    if (front.isEmpty() || point.y() > front.getLast().y()) {
                        front.add(point);
                    }
                });
        plot.add(Mark.LINE, "Pareto front", Colours.GOOD, front);
        return plot.chart("cost", "Accuracy against cost")
                .withNote("Nothing is both cheaper and more accurate than a point on the front.")
                .half();
    }

    /** Adds a dot for each scored configuration, and returns the dots. */
    private List<Point> addDots(Plot plot, Function<Standing, Point> point) {
        List<Point> finished = new ArrayList<>();
        List<Point> others = new ArrayList<>();
        scored.forEach(one -> (one.state() == Standing.State.FINISHED ? finished : others).add(point.apply(one)));
        plot.add(Mark.DOTS, "Finished", Colours.ACCENT, List.copyOf(finished));
        if (!others.isEmpty()) {
            plot.add(Mark.RINGS, "Stopped early", Colours.MUTED, others);
        }
        finished.addAll(others);
        return finished;
    }

    private Point at(double x, Standing standing) {
        return Point.at(x, standing.score().mean()).withNote(board.settings(standing));
    }

    private static ChartAxis axisOf(Parameter parameter) {
        return parameter.choices().isEmpty()
                ? ChartAxis.of(parameter.name(), parameter.log() ? Scale.LOG : Scale.LINEAR)
                : ChartAxis.categories(parameter.name(), parameter.levels());
    }

    private double place(Standing standing, int d) {
        JsonNode value = standing.values().get(d);
        return parameters.get(d).choices().isEmpty() ? Parameter.magnitude(value) : level(standing, d);
    }

    private int level(Standing standing, int d) {
        return parameters.get(d).level(standing.values().get(d));
    }
}
