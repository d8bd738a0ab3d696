package dev.lockstep.training;

import java.util.Locale;

/** One of the three sets of rows on which every epoch is scored. */
public enum DataSplit {
    TRAIN("Train"),
    VALIDATION("Validation"),
    TEST("Test");

    private final String title;

    DataSplit(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public String key() {
        return title.toLowerCase(Locale.ROOT);
    }
}
