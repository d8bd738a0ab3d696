package dev.lockstep.app.export;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.Scores;
import dev.lockstep.training.SplitMetric;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An epoch's scores and times, under the names and in the order that JSON, CSV and MLflow share. */
final class EpochColumns {
    static final List<String> NAMES = Stream.concat(
                    SplitMetric.ALL.stream().map(SplitMetric::key), Stream.of("train_seconds", "evaluation_seconds"))
            .toList();

    private EpochColumns() {}

    /** Visits each of {@link #NAMES}. The value is null for a score that the epoch does not have. */
    static void forEach(Epoch epoch, BiConsumer<String, @Nullable Double> action) {
        Scores scores = epoch.scores();
        int column = 0;
        for (SplitMetric score : SplitMetric.ALL) {
            action.accept(NAMES.get(column++), score.recordedIn(scores));
        }
        action.accept(NAMES.get(column++), epoch.trainSeconds());
        action.accept(NAMES.get(column), epoch.evaluationSeconds());
    }
}
