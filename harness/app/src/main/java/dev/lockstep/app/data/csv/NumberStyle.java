package dev.lockstep.app.data.csv;

import dev.lockstep.app.spec.DataSpec.Decimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one file writes numbers.
 *
 * @param groupsKnown whether {@code 1,234} (with a decimal comma, {@code 1.234}) is known to mean a thousand and more
 */
public record NumberStyle(char mark, boolean groupsKnown) {
    private static final NumberStyle POINT = new NumberStyle('.', true);
    private static final NumberStyle COMMA = new NumberStyle(',', true);

    private static final long MANTISSA_FULL = 100_000_000_000_000_000L;
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };
    private static final int LONGEST = 400;
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([.,'\\u2019\\h])\\d{3}(\\1\\d{3})*+([.,]\\d*)?");
    private static final Pattern NUMBER_LIKE =
            Pattern.compile("[-+\\u2212(\\p{Sc}\\h]*+[.,]?\\d[\\d.,'\\u2019\\h]*+([eE][-+]?\\d++)?[-)%\\p{Sc}\\h]*+");

    private static final Pattern DOTTED_DATE = Pattern.compile("\\d{1,4}\\.\\d{1,2}\\.\\d{1,4}");

    /** Takes the spec's decimal mark, or else a vote of the cells that only one mark explains. The separator breaks a tie. */
    public static NumberStyle of(List<List<String>> rows, char separator, @Nullable Decimal given) {
        if (given != null) {
            return given == Decimal.POINT ? POINT : COMMA;
        }
        int[] votes = new int[2];
        boolean[] groups = new boolean[2];
        for (List<String> row : rows) {
            for (String cell : row) {
                boolean comma = Double.isNaN(POINT.parse(cell));
                if (comma != Double.isNaN(COMMA.parse(cell))) {
                    votes[comma ? 1 : 0]++;
                    groups[comma ? 1 : 0] |= cell.indexOf(comma ? '.' : ',') >= 0;
                }
            }
        }
        boolean comma = switch (separator) {
            case ',' -> votes[1] > 0 && votes[0] == 0;
            case ';' -> votes[1] >= votes[0];
            default -> votes[1] > votes[0];
        };
        return new NumberStyle(comma ? ',' : '.', groups[comma ? 1 : 0]);
    }

    /** The point or comma that is known to group thousands here, if either is. */
    @Nullable
    public String thousands() {
        return groupsKnown ? (mark == '.' ? "," : ".") : null;
    }

    /** Adopts the training file's {@link #thousands} separator, unless this file has the other decimal mark. */
    NumberStyle after(@Nullable String trainingThousands) {
        NumberStyle grouped = new NumberStyle(mark, true);
        return Objects.equals(grouped.thousands(), trainingThousands) ? grouped : this;
    }

    /** Whether a person would take it for a number, also one with a unit that is not read. */
    public static boolean looksNumeric(String text) {
        return !Double.isNaN(POINT.plain(text))
                || (NUMBER_LIKE.matcher(text).matches()
                        && !DOTTED_DATE.matcher(text).matches());
    }

    /** Parses with either decimal mark, or returns NaN. This suits labels and names, whose magnitude does not matter. */
    public static double parseEither(String text) {
        return POINT.plain(text.replace(',', '.'));
    }

    /** Returns NaN if the text is not a number in this file's style. */
    public double parse(String text) {
        double value = plain(text);
        if (!Double.isNaN(value) || text.length() > LONGEST) {
            return value;
        }
        String signed = text.replace('\u2212', '-');
        Matcher grouped = GROUPED.matcher(signed);
        if (!grouped.matches() || grouped.group(1).charAt(0) == mark) {
            return plain(signed);
        }
        char separator = grouped.group(1).charAt(0);
        boolean couldBeDecimal =
                (separator == '.' || separator == ',') && grouped.group(2) == null && grouped.group(3) == null;

        return couldBeDecimal && !groupsKnown ? Double.NaN : plain(signed.replace(grouped.group(1), ""));
    }

    /** Says why {@link #parse} refused the text, and gives the remedy. */
    public String explain(String text) {
        if (!Double.isNaN(POINT.parse(text)) && !Double.isNaN(COMMA.parse(text))) {
            return "could have decimals or thousands. Set data.decimal to point or comma.";
        }
        if (!Double.isNaN(parseEither(text))) {
            return "does not use the decimal " + (mark == '.' ? "point" : "comma")
                    + " that this file is read with. Mend it, or set data.decimal.";
        }
        return looksNumeric(text)
                ? "is not a plain number. Save it without units, or list the column under data.categorical or data.ignore."
                : "is not a number, unlike the column's other values. Mend it, add the word to data.missing, or list"
                        + " the column under data.categorical.";
    }

    private double plain(String text) {
        return text.length() > LONGEST ? Double.NaN : plain(text.toCharArray(), 0, text.length());
    }

    /**
     * Parses digits with an optional sign, mark and exponent, and returns NaN for anything else. The result is within a
     * few units in the last place of a double, which is far below the precision of the float that is kept. An exact
     * parser such as FastDoubleParser takes about three times as long under the C1 compiler, which the parent uses.
     */
    double plain(char[] text, int from, int to) {
        if (from == to || to - from > LONGEST) {
            return Double.NaN;
        }
        boolean negative = text[from] == '-';
        int start = negative || text[from] == '+' ? from + 1 : from;
        long mantissa = 0;
        int exponent = 0;
        int markAt = -1;
        int at = start;
        for (; at < to; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                if (mantissa < MANTISSA_FULL) {
                    mantissa = mantissa * 10 + digit;
                } else {
                    exponent++;
                }
            } else if (text[at] == mark && markAt < 0) {
                markAt = at;
            } else {
                break;
            }
        }
        if (at - start == (markAt < 0 ? 0 : 1)) {
            return Double.NaN;
        }
        exponent -= markAt < 0 ? 0 : at - markAt - 1;
        double size = at == to ? scaled(mantissa, exponent) : withExponent(mantissa, exponent, text, at, to);
        return negative ? -size : size;
    }

    private static double withExponent(long mantissa, int shift, char[] text, int from, int to) {
        int at = from + 1;
        boolean negative = at < to && text[at] == '-';
        at += at < to && (negative || text[at] == '+') ? 1 : 0;
        if ((text[from] != 'e' && text[from] != 'E') || at == to || to - at > 4) {
            return Double.NaN;
        }
        int exponent = 0;
        for (; at < to; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return Double.NaN;
            }
            exponent = exponent * 10 + text[at] - '0';
        }
        return scaled(mantissa, shift + (negative ? -exponent : exponent));
    }

    private static double scaled(long mantissa, int exponent) {
        int largest = POWERS.length - 1;
        double value = (double) mantissa;
        int left = Math.abs(exponent);
        for (; left > largest; left -= largest) {
            value = exponent < 0 ? value / POWERS[largest] : value * POWERS[largest];
        }
        return exponent < 0 ? value / POWERS[left] : value * POWERS[left];
    }
}
