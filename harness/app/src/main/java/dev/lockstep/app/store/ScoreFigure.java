package dev.lockstep.app.store;

import dev.lockstep.training.Metric;
import dev.lockstep.training.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One metric of one split, under the name that JSON, CSV, MLflow and filters share, such as {@code test_loss}. */
public record ScoreFigure(String name, Function<Scores, @Nullable Score> split, Metric metric) {
    public static final List<ScoreFigure> ALL = all();

    /** Null where the run has no validation rows. */
    public @Nullable Double of(Scores scores) {
        Score score = split.apply(scores);
        return score == null ? null : metric.of(score);
    }

    private static List<ScoreFigure> all() {
        List<ScoreFigure> all = new ArrayList<>();
        addSplit(all, "train_", Scores::train);
        addSplit(all, "validation_", Scores::validation);
        addSplit(all, "test_", Scores::test);
        return List.copyOf(all);
    }

    private static void addSplit(List<ScoreFigure> all, String prefix, Function<Scores, @Nullable Score> split) {
        for (Metric metric : Metric.values()) {
            all.add(new ScoreFigure(prefix + metric.name().toLowerCase(Locale.ROOT), split, metric));
        }
    }
}
