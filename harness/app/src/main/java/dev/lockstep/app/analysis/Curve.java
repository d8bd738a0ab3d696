package dev.lockstep.app.analysis;

import dev.lockstep.training.Epoch;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A figure epoch by epoch over several seeds: its mean and range among those that have a finite value there. */
public record Curve(double[] mean, double[] low, double[] high) {
    public static Curve of(List<List<Epoch>> runs, ToDoubleFunction<Epoch> measure) {
        return of(runs.stream()
                .map(epochs -> epochs.stream().mapToDouble(measure).toArray())
                .toList());
    }

    public static Curve of(List<double[]> runs) {
        int length = runs.stream().mapToInt(run -> run.length).max().orElse(0);
        Curve curve = new Curve(new double[length], new double[length], new double[length]);
        double[] column = new double[runs.size()];
        for (int epoch = 0; epoch < length; epoch++) {
            for (int run = 0; run < column.length; run++) {
                column[run] = epoch < runs.get(run).length ? runs.get(run)[epoch] : Double.NaN;
            }
            Sample sample = Sample.of(column);
            curve.mean[epoch] = sample.mean();
            curve.low[epoch] = sample.min();
            curve.high[epoch] = sample.max();
        }
        return curve;
    }

    /** The mean training time spent by the end of each epoch. */
    public static double[] elapsed(List<List<Epoch>> runs) {
        double[] seconds = of(runs, Epoch::trainSeconds).mean();
        for (int epoch = 1; epoch < seconds.length; epoch++) {
            seconds[epoch] += seconds[epoch - 1];
        }
        return seconds;
    }
}
