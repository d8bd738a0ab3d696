package dev.lockstep.training;

import dev.lockstep.api.Loss;

/** What picks the best epoch and the best trial. */
public enum Metric {
    LOSS,
    ACCURACY,
    BALANCED_ACCURACY;

    public double of(Score score) {
        return switch (this) {
            case LOSS -> score.loss();
            case ACCURACY -> score.accuracy();
            case BALANCED_ACCURACY -> score.balancedAccuracy();
        };
    }

    /** The perceptron's loss grows with its weights and says nothing of how well it classifies, so it ranks nothing. */
    public Metric comparableUnder(Loss loss) {
        return this == LOSS && loss == Loss.PERCEPTRON ? ACCURACY : this;
    }

    /** The metric turned so that lower is better. A score with a non-finite loss is worse than any other. */
    public double cost(Score score) {
        if (!Double.isFinite(score.loss())) {
            return Double.POSITIVE_INFINITY;
        }
        return this == LOSS ? of(score) : -of(score);
    }
}
