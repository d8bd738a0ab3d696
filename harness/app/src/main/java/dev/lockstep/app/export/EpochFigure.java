package dev.lockstep.app.export;

import dev.lockstep.app.store.ScoreFigure;
import dev.lockstep.app.store.Scores;
import dev.lockstep.training.Epoch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of an epoch's numbers, under the name that every export gives it. */
record EpochFigure(String name, Function<Epoch, @Nullable Double> reader) {
    static final List<EpochFigure> ALL = all();

    /** Null where the run has no validation rows. */
    @Nullable
    Double of(Epoch epoch) {
        return reader.apply(epoch);
    }

    private static List<EpochFigure> all() {
        List<EpochFigure> all = new ArrayList<>();
        for (ScoreFigure figure : ScoreFigure.ALL) {
            all.add(new EpochFigure(figure.name(), epoch -> figure.of(Scores.of(epoch))));
        }
        all.add(new EpochFigure("train_seconds", Epoch::trainSeconds));
        all.add(new EpochFigure("evaluation_seconds", Epoch::evaluationSeconds));
        return List.copyOf(all);
    }
}
