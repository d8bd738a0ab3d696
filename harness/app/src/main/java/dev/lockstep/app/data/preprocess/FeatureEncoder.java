package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Preprocessing.Categorical;
import dev.lockstep.app.data.Preprocessing.Feature;
import dev.lockstep.app.data.Preprocessing.Numeric;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies preprocessing to a table whose first columns are the features'. Training and prediction share it. */
final class FeatureEncoder implements Examples.Rows {
    private static final int UNSEEN = -1;

    private final DataFrame table;
    private final List<Feature> features;
    /** Each column's first input, then the number of inputs. */
    private final int[] starts;

    private final double[] shifts;
    private final double[] scales;
    /** The substitute for a missing value is a numeric column's input, or a categorical column's category. */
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
    public void encode(int row, float[] target, int at) {
        float[] cells = table.blockOf(row);
        int offset = table.offsetOf(row);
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

    /** Adds notes that count the filled values and the unseen categories. */
    void note(List<String> notes) {
        table.note(
                notes,
                "Filled missing values with the training rows' mean or commonest category",
                i -> table.column(i).missing());
        table.note(notes, "Encoded as all zeros the categories that no training row has", this::unseenRows);
    }

    private long unseenRows(int column) {
        int[] categories = column < categoryOfCode.length ? categoryOfCode[column] : null;
        return categories == null ? 0 : table.column(column).words().rowsWhere((_, code) -> categories[code] == UNSEEN);
    }
}
