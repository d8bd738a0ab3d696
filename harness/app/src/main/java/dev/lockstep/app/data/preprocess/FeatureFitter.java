package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.Preprocessing.Categorical;
import dev.lockstep.app.data.Preprocessing.Feature;
import dev.lockstep.app.data.Preprocessing.Numeric;
import dev.lockstep.app.spec.DataSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Learns each feature's preprocessing from the training rows, and from no others. */
final class FeatureFitter {
    private final DataFrame table;
    private final int[] rows;
    /** The sums are shifted by each column's first value, so a constant column has a variance of exactly 0. */
    private final double[] firsts;

    private final double[] sums;
    private final double[] squares;
    private final int[] absent;

    private FeatureFitter(DataFrame table, int columns, int[] rows) {
        this.table = table;
        this.rows = rows;
        firsts = new double[columns];
        sums = new double[columns];
        squares = new double[columns];
        absent = new int[columns];
        for (int column = 0; column < columns; column++) {
            for (int row : rows) {
                if (!Float.isNaN(table.cell(row, column))) {
                    firsts[column] = table.cell(row, column);
                    break;
                }
            }
        }
        for (int row : rows) {
            add(table.blockOf(row), table.offsetOf(row));
        }
    }

    static List<Feature> features(DataFrame table, int columns, int[] trainingRows, DataSpec.Scale scale) {
        FeatureFitter fitting = new FeatureFitter(table, columns, trainingRows);
        List<Feature> features = new ArrayList<>();
        for (int i = 0; i < columns; i++) {
            features.add(table.column(i).holdsNumbers() ? fitting.numeric(i, scale) : fitting.categorical(i));
        }
        return features;
    }

    private void add(float[] cells, int offset) {
        for (int i = 0; i < sums.length; i++) {
            double distance = cells[offset + i] - firsts[i];
            if (Double.isNaN(distance)) {
                absent[i]++;
            } else {
                sums[i] += distance;
                squares[i] += distance * distance;
            }
        }
    }

    private Feature numeric(int i, DataSpec.Scale scale) {
        Column column = table.column(i);
        int present = rows.length - absent[i];
        double shift = present == 0 ? 0 : sums[i] / present;
        double mean = present == 0 ? 0 : column.origin() + firsts[i] + shift;
        // Filled values are the mean, so they count as rows and add no spread.
        double deviation = Math.sqrt(Math.max(0, squares[i] - shift * sums[i]) / rows.length);
        return scale == DataSpec.Scale.NONE
                ? new Numeric(column.name(), mean, 0, 1)
                : new Numeric(column.name(), mean, mean, deviation > 0 ? deviation : 1);
    }

    private Feature categorical(int i) {
        List<String> names = table.column(i).words().names();
        int[] counts = new int[names.size()];
        for (int row : rows) {
            float code = table.cell(row, i);
            if (!Float.isNaN(code)) {
                counts[(int) code]++;
            }
        }
        Map<String, Integer> seen = new LinkedHashMap<>();
        for (int code = 0; code < counts.length; code++) {
            if (counts[code] > 0) {
                seen.put(names.get(code), counts[code]);
            }
        }
        List<String> categories =
                seen.keySet().stream().sorted(Vocabulary.order(seen.keySet())).toList();
        String commonest = categories.stream()
                .reduce((best, next) -> seen.getOrDefault(next, 0) > seen.getOrDefault(best, 0) ? next : best)
                .orElse("");
        return new Categorical(table.column(i).name(), commonest, categories);
    }
}
