package dev.lockstep.app.support;

import java.util.regex.Pattern;

/** Keeps users' text from being run as a formula when a CSV file is opened. */
public final class Spreadsheet {
    /** Also after a character at which a spreadsheet in another locale would begin a cell. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[ \"]*+[-=+@])");

    private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+]\\d*+[.,]?\\d*+([eE][-+]?\\d++)?");

    private Spreadsheet() {}

    public static String text(String text) {
        return FORMULA.matcher(text).replaceAll("$1'");
    }

    /** As {@link #text}, but a class or an id such as -1 stays a number. */
    public static String textOrNumber(String text) {
        return SIGNED_NUMBER.matcher(text).matches() ? text : text(text);
    }
}
