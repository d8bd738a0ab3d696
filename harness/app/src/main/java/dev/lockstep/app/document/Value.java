package dev.lockstep.app.document;

/** The numbers behind a cell's text. A page sorts by them, and a CSV file holds them. */
public sealed interface Value {

    /**
     * A measurement, or NaN where there is none.
     *
     * @param spread the standard deviation, in the same unit as the value; NaN if it is unknown
     */
    record Quantity(double value, double spread, Unit unit) implements Value {}

    record Interval(double low, double high, Unit unit) implements Value {}

    /** The cell's text is its exact value, as with a seed or a setting, so the number serves only for sorting. */
    record Literal(double order) implements Value {}
}
