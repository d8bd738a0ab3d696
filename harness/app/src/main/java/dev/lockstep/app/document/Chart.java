package dev.lockstep.app.document;

import dev.lockstep.app.support.Json;

/**
 * A drawing that a script makes, so only a page shows it. {@link Plot} makes the common ones.
 *
 * @param widget names the script, {@code widget.js} among the report's resources, that calls {@code Lockstep.widget}
 * @param data what that script is given, as JSON
 * @param height of the drawing, in CSS pixels; 0 leaves it to the content
 */
public record Chart(String id, String title, String note, String widget, Object data, boolean isHalf, int height)
        implements Block {
    private static final int USUAL_HEIGHT = 320;

    public static Chart drawnBy(String widget, String id, String title, Object data) {
        return new Chart(id, title, "", widget, data, false, USUAL_HEIGHT);
    }

    @Override
    public boolean isEmpty() {
        return data instanceof Plot.Data plot
                && plot.series().stream().allMatch(series -> series.points().isEmpty());
    }

    public Chart withNote(String text) {
        return new Chart(id, title, text, widget, data, isHalf, height);
    }

    /** Shares its line with another half on a wide screen. */
    public Chart half() {
        return new Chart(id, title, note, widget, data, true, height);
    }

    public Chart withHeight(int pixels) {
        return new Chart(id, title, note, widget, data, isHalf, pixels);
    }

    /** Safe inside a script element, which only a {@code <} can end. */
    public String json() {
        return Json.MAPPER.writeValueAsString(data).replace("<", "\\u003c");
    }
}
