package dev.lockstep.training;

import org.jspecify.annotations.Nullable;

/** A score for each split of the data. */
public record Scores(Score train, @Nullable Score validation, Score test) {
    /** Null for the validation split of data that has none. */
    public @Nullable Score of(DataSplit split) {
        return switch (split) {
            case TRAIN -> train;
            case VALIDATION -> validation;
            case TEST -> test;
        };
    }

    /** The better value of each metric on each split. A score that has diverged counts for nothing. */
    public Scores bestWith(Scores other) {
        return new Scores(
                train.bestWith(other.train),
                validation == null || other.validation == null ? null : validation.bestWith(other.validation),
                test.bestWith(other.test));
    }
}
