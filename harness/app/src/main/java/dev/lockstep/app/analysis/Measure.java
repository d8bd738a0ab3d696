package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Figures;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Score;

/** A figure that every epoch has, or NaN where its split is missing. */
public enum Measure {
    TEST_ACCURACY("Test", true),
    VALIDATION_ACCURACY("Validation", true),
    TRAIN_ACCURACY("Train", true),
    TEST_LOSS("Test", false),
    VALIDATION_LOSS("Validation", false),
    TRAIN_LOSS("Train", false);

    private final String split;
    private final boolean accuracy;

    Measure(String split, boolean accuracy) {
        this.split = split;
        this.accuracy = accuracy;
    }

    public double of(Epoch epoch) {
        Score score = switch (this) {
            case TEST_ACCURACY, TEST_LOSS -> epoch.test();
            case VALIDATION_ACCURACY, VALIDATION_LOSS -> epoch.validation();
            case TRAIN_ACCURACY, TRAIN_LOSS -> epoch.train();
        };
        // The accuracy of a model that has diverged is an accident.
        if (score == null || (accuracy && !Double.isFinite(score.loss()))) {
            return Double.NaN;
        }
        return accuracy ? score.accuracy() : score.loss();
    }

    public boolean isAccuracy() {
        return accuracy;
    }

    public boolean isValidation() {
        return this == VALIDATION_ACCURACY || this == VALIDATION_LOSS;
    }

    public String split() {
        return split;
    }

    public String title() {
        return split + (accuracy ? " accuracy" : " loss");
    }

    public String format(double value) {
        return accuracy ? Figures.percent(value) : Figures.loss(value);
    }

    /** The standard deviation, as "± 0.31" in points or "± 0.0120" of loss; empty for one seed. */
    public String spread(Sample sample) {
        double deviation = sample.deviation();
        if (Double.isNaN(deviation)) {
            return "";
        }
        return "± " + (accuracy ? Figures.fixed(100 * deviation, 2) : Figures.loss(deviation));
    }
}
