package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Unit;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/** The finite ones among some measurements. A statistic that they are too few for is NaN. */
public final class Sample {
    private final double[] sorted;

    private Sample(double[] sorted) {
        this.sorted = sorted;
    }

    public static Sample of(double... values) {
        double[] finite = new double[values.length];
        int size = 0;
        for (double value : values) {
            if (Double.isFinite(value)) {
                finite[size++] = value;
            }
        }
        Arrays.sort(finite, 0, size);
        return new Sample(size == finite.length ? finite : Arrays.copyOf(finite, size));
    }

    public static <T> Sample of(Collection<T> items, ToDoubleFunction<T> measure) {
        double[] values = new double[items.size()];
        int next = 0;
        for (T item : items) {
            values[next++] = measure.applyAsDouble(item);
        }
        return of(values);
    }

    public int size() {
        return sorted.length;
    }

    public boolean isEmpty() {
        return sorted.length == 0;
    }

    public double mean() {
        return Mean.of(sorted).getAsDouble();
    }

    /** The sample standard deviation. */
    public double deviation() {
        return size() < 2 ? Double.NaN : StandardDeviation.of(sorted).getAsDouble();
    }

    /** The mean, with the standard deviation as its spread. */
    public Cell cell(Unit unit) {
        return Cell.of(mean(), deviation(), unit);
    }

    public double min() {
        return isEmpty() ? Double.NaN : sorted[0];
    }

    public double max() {
        return isEmpty() ? Double.NaN : sorted[size() - 1];
    }

    public double median() {
        return quantile(0.5);
    }

    /** Interpolated as NumPy and R do by default. */
    public double quantile(double share) {
        return Quantile.withDefaults().with(Quantile.EstimationMethod.HF7).evaluate(size(), i -> sorted[i], share);
    }
}
