package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Preprocessing.Categorical;
import dev.lockstep.app.data.Preprocessing.Feature;
import dev.lockstep.app.data.Preprocessing.Numeric;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies preprocessing to a table whose first columns are the features'. Training and prediction share it. */
final class FeatureEncoder implements Examples.Numbers {
    private static final int UNSEEN = -1;

    private final DataFrame table;
    private final List<Feature> features;
    /** Each column's first input, then the number of inputs. */
    private final int[] starts;

    private final double[] shifts;
    private final double[] scales;
    /** What stands for a missing value: a numeric column's input, or a categorical column's category. */
    private final float[] fills;
    /** Each word's category; null for a numeric column. */
    private final int[][] categoryOfCode;

    FeatureEncoder(DataFrame table, List<Feature> features) {
        this.table = table;
        this.features = features;
        starts = new int[features.size() + 1];
        shifts = new double[features.size()];
        scales = new double[features.size()];
        fills = new float[features.size()];
        categoryOfCode = new int[features.size()][];
        for (int i = 0; i < features.size(); i++) {
            switch (features.get(i)) {
                case Numeric numeric -> {
                    shifts[i] = table.column(i).origin() - numeric.center();
                    scales[i] = numeric.scale();
                    fills[i] = (float) ((numeric.fill() - numeric.center()) / numeric.scale());
                    starts[i + 1] = starts[i] + 1;
                }
                case Categorical categorical -> {
                    Map<String, Integer> byKey = new HashMap<>();
                    categorical.categories().forEach(category -> byKey.put(Vocabulary.key(category), byKey.size()));
                    categoryOfCode[i] = table.column(i).words().names().stream()
                            .mapToInt(word -> byKey.getOrDefault(Vocabulary.key(word), UNSEEN))
                            .toArray();
                    fills[i] = categorical.categories().indexOf(categorical.fill());
                    starts[i + 1] = starts[i] + categorical.categories().size();
                }
            }
        }
    }

    @Override
    public int width() {
        return starts[features.size()];
    }

    @Override
    public void encode(int[] rows, int from, int count, float[] target) {
        int width = width();
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            encodeRow(table.blockOf(row), table.offsetOf(row), target, i * width);
        }
    }

    private void encodeRow(float[] cells, int offset, float[] target, int at) {
        for (int i = 0; i < fills.length; i++) {
            float cell = cells[offset + i];
            if (categoryOfCode[i] == null) {
                target[at + starts[i]] = Float.isNaN(cell) ? fills[i] : finite((cell + shifts[i]) / scales[i]);
            } else {
                Arrays.fill(target, at + starts[i], at + starts[i + 1], 0);
                int category = Float.isNaN(cell) ? (int) fills[i] : categoryOfCode[i][(int) cell];
                if (category != UNSEEN) {
                    target[at + starts[i] + category] = 1;
                }
            }
        }
    }

    /** A test value can lie any number of deviations from a nearly constant training column. */
    private static float finite(double value) {
        return value > Float.MAX_VALUE ? Float.MAX_VALUE : value < -Float.MAX_VALUE ? -Float.MAX_VALUE : (float) value;
    }

    /** Sentences that count the filled values and the unseen categories. */
    List<String> notes() {
        List<String> filled = new ArrayList<>();
        List<String> unseen = new ArrayList<>();
        for (int i = 0; i < features.size(); i++) {
            Column column = table.column(i);
            if (column.missing() > 0) {
                filled.add(column.missing() + " in " + Names.quote(column.name()));
            }
            long rows = unseenRows(i);
            if (rows > 0) {
                unseen.add(rows + " in " + Names.quote(column.name()));
            }
        }
        List<String> notes = new ArrayList<>();
        if (!filled.isEmpty()) {
            notes.add("Filled missing values with the training rows' mean or commonest category: " + Names.list(filled)
                    + ".");
        }
        if (!unseen.isEmpty()) {
            notes.add("Encoded as all zeros the categories that no training row has: " + Names.list(unseen) + ".");
        }
        return notes;
    }

    private long unseenRows(int column) {
        int[] categories = categoryOfCode[column];
        if (categories == null || Arrays.stream(categories).noneMatch(category -> category == UNSEEN)) {
            return 0;
        }
        long count = 0;
        for (int row = 0; row < table.rows(); row++) {
            float cell = table.blockOf(row)[table.offsetOf(row) + column];
            count += !Float.isNaN(cell) && categories[(int) cell] == UNSEEN ? 1 : 0;
        }
        return count;
    }
}
