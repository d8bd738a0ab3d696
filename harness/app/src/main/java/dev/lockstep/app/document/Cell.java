package dev.lockstep.app.document;

import org.jspecify.annotations.Nullable;

/**
 * A table's cell. Only a page shows its style and tone.
 *
 * @param value null for a cell that holds only text
 * @param detail a remark after the text, such as "of 10"
 * @param target a link's address, or the colour of a swatch or shade
 */
public record Cell(
        String text,
        @Nullable Value value,
        String detail,
        Style style,
        Tone tone,
        @Nullable String target) {
    public static final Cell EMPTY = text("");

    public enum Style {
        TEXT,
        STRONG,
        PROSE,
        CODE,
        BADGE,
        SWATCH,
        LINK,
        SHADED
    }

    public static Cell of(String text, @Nullable Value value) {
        return new Cell(text, value, "", Style.TEXT, Tone.PLAIN, null);
    }

    public static Cell of(double value, Unit unit) {
        return of(value, Double.NaN, unit);
    }

    public static Cell of(double value, double spread, Unit unit) {
        return of(unit.format(value), new Value.Quantity(value, spread, unit));
    }

    /** A seed, or the number of a trial or an epoch, written with every digit and without commas. */
    public static Cell whole(long number) {
        return of(Long.toString(number), new Value.Literal((double) number));
    }

    /** Text that is kept on one line. */
    public static Cell text(String text) {
        return of(text, null);
    }

    /** A sentence, which may wrap. */
    public static Cell prose(String text) {
        return text(text).styled(Style.PROSE, null);
    }

    public static Cell code(String text) {
        return text(text).styled(Style.CODE, null);
    }

    public static Cell badge(String text, Tone tone) {
        return text(text).styled(Style.BADGE, null).withTone(tone);
    }

    /** An implementation's name beside its colour. */
    public static Cell implementation(String name) {
        return swatch(name, Colours.of(name));
    }

    public static Cell swatch(String text, String colour) {
        return text(text).styled(Style.SWATCH, colour);
    }

    /** A link to another report in the same folder. */
    public static Cell link(String text, String fileName) {
        return text(text).styled(Style.LINK, "./" + fileName);
    }

    /** Marks the best of a column. */
    public Cell strong() {
        return styled(Style.STRONG, null);
    }

    /** Tints the background with one of {@link Colours}, from not at all (0) to as much as leaves it legible (1). */
    public Cell shaded(String colour, double strength) {
        return styled(Style.SHADED, "color-mix(in srgb," + colour + " " + Math.round(50 * strength) + "%,transparent)");
    }

    /** Keeps the value but shows other text, such as the reason why the value is missing. */
    public Cell shownAs(String newText) {
        return new Cell(newText, value, detail, style, tone, target);
    }

    public Cell withDetail(String newDetail) {
        return new Cell(text, value, newDetail, style, tone, target);
    }

    public Cell withTone(Tone newTone) {
        return new Cell(text, value, detail, style, newTone, target);
    }

    private Cell styled(Style newStyle, @Nullable String newTarget) {
        return new Cell(text, value, detail, newStyle, tone, newTarget);
    }

    /** The number that the cell sorts by, or NaN if it has none. */
    public double order() {
        return switch (value) {
            case Value.Quantity quantity -> quantity.value();
            case Value.Interval interval -> interval.low();
            case Value.Literal literal -> literal.order();
            case null -> Double.NaN;
        };
    }

    /** The spread and the detail, which follow the text in smaller type. */
    public String suffix() {
        String spread =
                value instanceof Value.Quantity quantity ? quantity.unit().formatSpread(quantity.spread()) : "";
        return (spread + " " + detail).strip();
    }

    public String fullText() {
        String suffix = suffix();
        return suffix.isEmpty() ? text : text + " " + suffix;
    }
}
