package dev.lockstep.app.document;

import dev.lockstep.training.Metric;

/** What a number measures, which decides how it is written for people and how a saved file labels it. */
public enum Unit {
    /** A share from 0 to 1, such as an accuracy. It is shown as a percentage, and its spread in percentage points. */
    FRACTION("fraction"),
    /** A number without a unit, such as a loss. It is shown with four decimals. */
    DECIMAL(""),
    /** A number of things that the column's heading names. It is shown rounded, with commas between thousands. */
    COUNT(""),
    SECONDS("seconds"),
    BYTES("bytes"),
    EPOCHS("epochs"),
    ROWS_PER_SECOND("rows/s"),
    /** A change as a share of the old value, so that 0.25 is shown as +25.0%. */
    RELATIVE_CHANGE("relative change");

    private final String label;

    Unit(String label) {
        this.label = label;
    }

    public static Unit of(Metric metric) {
        return switch (metric.unit()) {
            case SHARE -> FRACTION;
            case NUMBER -> DECIMAL;
        };
    }

    /** The name of the unit that values are held and saved in; empty for a plain number. */
    public String label() {
        return label;
    }

    public String format(double value) {
        return switch (this) {
            case FRACTION -> Figures.percent(value);
            case DECIMAL -> Figures.loss(value);
            case COUNT -> Figures.count(value);
            case SECONDS -> Figures.seconds(value);
            case BYTES -> Figures.megabytes(value);
            case EPOCHS -> Figures.fixed(value, 1) + " epochs";
            case ROWS_PER_SECOND -> Figures.count(value) + " rows/s";
            case RELATIVE_CHANGE -> Figures.signedPercent(value) + "%";
        };
    }

    /** Such as "± 0.31"; empty for NaN, which is the standard deviation of a single measurement. */
    public String formatSpread(double spread) {
        if (Double.isNaN(spread)) {
            return "";
        }
        return "± " + (this == FRACTION ? Figures.fixed(100 * spread, 2) : format(spread));
    }
}
