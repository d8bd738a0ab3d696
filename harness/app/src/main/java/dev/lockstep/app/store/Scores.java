package dev.lockstep.app.store;

import dev.lockstep.training.Epoch;
import dev.lockstep.training.Score;
import org.jspecify.annotations.Nullable;

/** A score for each split. */
public record Scores(Score train, @Nullable Score validation, Score test) {
    private static final Score NOT_A_NUMBER = new Score(Double.NaN, Double.NaN, Double.NaN);

    public static Scores of(Epoch epoch) {
        return new Scores(epoch.train(), epoch.validation(), epoch.test());
    }

    /** Each figure's better value. A score with a non-finite loss counts for nothing. */
    Scores bestWith(Scores other) {
        return new Scores(
                best(train, other.train),
                validation == null || other.validation == null ? null : best(validation, other.validation),
                best(test, other.test));
    }

    private static Score best(Score one, Score other) {
        if (!Double.isFinite(one.loss())) {
            return Double.isFinite(other.loss()) ? other : NOT_A_NUMBER;
        }
        if (!Double.isFinite(other.loss())) {
            return one;
        }
        return new Score(
                Math.min(one.loss(), other.loss()),
                Math.max(one.accuracy(), other.accuracy()),
                Math.max(one.balancedAccuracy(), other.balancedAccuracy()));
    }
}
