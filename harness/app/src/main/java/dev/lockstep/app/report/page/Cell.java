package dev.lockstep.app.report.page;

import dev.lockstep.app.document.Tone;
import org.jspecify.annotations.Nullable;

/**
 * A table's cell.
 *
 * @param value what the cell sorts by and saves as; NaN to use the text
 * @param detail smaller text after the main one, such as a spread
 * @param target a link's address, or the colour of a swatch or shade
 */
public record Cell(
        Style style,
        String text,
        double value,
        String detail,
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

    /** Kept on one line. */
    public static Cell text(String text) {
        return number(text, Double.NaN);
    }

    /** A sentence, which may wrap. */
    public static Cell prose(String text) {
        return new Cell(Style.PROSE, text, Double.NaN, "", Tone.PLAIN, null);
    }

    public static Cell number(String text, double value) {
        return new Cell(Style.TEXT, text, value, "", Tone.PLAIN, null);
    }

    public static Cell code(String text) {
        return new Cell(Style.CODE, text, Double.NaN, "", Tone.PLAIN, null);
    }

    public static Cell badge(String text, Tone tone) {
        return new Cell(Style.BADGE, text, Double.NaN, "", tone, null);
    }

    /** An implementation's name beside its colour. */
    public static Cell implementation(String name) {
        return swatch(name, Colours.of(name));
    }

    public static Cell swatch(String text, String colour) {
        return new Cell(Style.SWATCH, text, Double.NaN, "", Tone.PLAIN, colour);
    }

    /** A link to another report in the same folder. */
    public static Cell link(String text, String fileName) {
        return new Cell(Style.LINK, text, Double.NaN, "", Tone.PLAIN, "./" + fileName);
    }

    /** Marks the best of a column. */
    public Cell strong() {
        return new Cell(Style.STRONG, text, value, detail, tone, null);
    }

    /** Tints the background with one of {@link Colours}, from not at all (0) to as much as leaves it legible (1). */
    public Cell shaded(String colour, double strength) {
        String tint = "color-mix(in srgb," + colour + " " + Math.round(50 * strength) + "%,transparent)";
        return new Cell(Style.SHADED, text, value, detail, tone, tint);
    }

    public Cell withDetail(String newDetail) {
        return new Cell(style, text, value, newDetail, tone, target);
    }

    public Cell withTone(Tone newTone) {
        return new Cell(style, text, value, detail, newTone, target);
    }
}
