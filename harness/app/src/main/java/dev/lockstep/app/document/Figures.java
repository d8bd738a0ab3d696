package dev.lockstep.app.document;

import dev.lockstep.app.support.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in every locale, on the terminal and on the page. NaN is a dash. */
public final class Figures {
    public static final String NONE = "–";

    private Figures() {}

    public static String fixed(double value, int decimals) {
        if (!Double.isFinite(value)) {
            return nonFinite(value);
        }
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .toPlainString();
    }

    /** Uses an exponent only where the plain form would be long: 0.0123, 1.23e-7. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return nonFinite(value);
        }
        if (value == 0) {
            return "0";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent < -4 || exponent > 5
                ? rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent
                : rounded.setScale(Math.max(0, digits - 1 - exponent), RoundingMode.HALF_UP)
                        .toPlainString();
    }

    /** A setting as one would type it, with every digit: 0.0003, 1e-8. */
    public static String exact(double value) {
        int digits = Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().precision()
                : 1;
        return significant(value, digits);
    }

    /** 0.8421 is "84.21%". */
    public static String percent(double share) {
        return Double.isFinite(share) ? fixed(100 * share, 2) + "%" : NONE;
    }

    /** 0.25 is "+25.0", without the percent sign. */
    public static String signedPercent(double share) {
        return String.format(Locale.ROOT, Math.abs(share) < 1000 ? "%+.1f" : "%+.0e", 100 * share);
    }

    /** A difference between shares: 0.012 is "1.20 points". */
    public static String points(double difference) {
        return fixed(100 * difference, 2) + " points";
    }

    public static String loss(double value) {
        boolean ordinary = Math.abs(value) >= 0.001 && Math.abs(value) < 1000;
        return ordinary ? fixed(value, 4) : significant(value, 3);
    }

    public static String seconds(double seconds) {
        if (!Double.isFinite(seconds)) {
            return NONE;
        }
        if (seconds > 0 && seconds < 999.5e-9) {
            return significant(seconds * 1e9, 3) + " ns";
        }
        if (seconds < 999.5e-6) {
            return significant(seconds * 1e6, 3) + " µs";
        }
        return seconds < 0.9995 ? significant(seconds * 1e3, 3) + " ms" : significant(seconds, 3) + " s";
    }

    /** Rounded to a whole number, with commas between thousands. */
    public static String count(double value) {
        return Double.isFinite(value) ? Names.count(value < 0 ? -Math.round(-value) : Math.round(value)) : NONE;
    }

    /** "1 epoch", "2.5 epochs", "1,000 runs". */
    public static String count(double value, String noun) {
        if (value % 1 == 0) {
            return Names.count((long) value, noun);
        }
        return (Double.isInfinite(value) ? NONE : fixed(value, 1)) + " " + noun + "s";
    }

    public static String ratio(double ratio) {
        return fixed(ratio, ratio < 2 ? 2 : ratio < 100 ? 1 : 0) + "×";
    }

    public static String megabytes(double bytes) {
        return bytes > 0 ? count(bytes / 1e6) + " MB" : NONE;
    }

    /** "a", "a and b", "a, b and c"; a long list ends in "and 12 more". */
    public static String list(List<String> names) {
        int most = 5;
        if (names.size() > most) {
            return String.join(", ", names.subList(0, most - 1)) + " and " + count(names.size() - most + 1) + " more";
        }
        int last = names.size() - 1;
        return last < 1
                ? String.join("", names)
                : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    /** A list with the form of a verb that suits it: "a agrees", "a and b agree". */
    public static String list(List<String> names, String singular, String plural) {
        return list(names) + " " + (names.size() == 1 ? singular : plural);
    }

    /** NOT_CHECKED is "not checked". */
    public static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static String capitalised(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    private static String nonFinite(double value) {
        return Double.isNaN(value) ? NONE : value > 0 ? "∞" : "-∞";
    }
}
