package dev.lockstep.app.query;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.training.Metric;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One comparison of a filter. A run with no value, or NaN, meets none, not even {@code !=}. */
final class Condition implements Predicate<Listed> {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d{1,3})?");
    private static final Pattern LIST_MARKS = Pattern.compile("[\\[\\]\"\\s]");

    private static final Pattern TIME = Pattern.compile("\\d{4}(-\\d\\d(-\\d\\d( \\d\\d(:\\d\\d){0,2})?)?)?");
    private static final String EARLIEST_TIME = "0000-01-01T00:00:00";

    private final Field field;
    private final String operator;
    private final String wanted;
    private final @Nullable BigDecimal number;
    private final double rounded;

    Condition(Field field, String operator, String value) {
        this.field = field;
        this.operator = operator;
        String text = value.toLowerCase(Locale.ROOT);
        wanted = switch (field.kind()) {
            case CHOICE ->
                field.choices().stream()
                        .filter(choice -> Names.fold(choice).equals(Names.fold(text)))
                        .findFirst()
                        .orElse(text);
            case TIME -> text.replaceFirst("(?<=\\d)t(?=\\d)", " ");
            default -> text;
        };
        number = number(isList() ? withoutListMarks(wanted) : wanted);
        rounded = number == null ? Double.NaN : number.doubleValue();
        check(value);
    }

    /** Refuses what could only match nothing, or the wrong runs, without a word. */
    private void check(String value) {
        boolean contains = operator.equals("~");
        boolean orders = operator.startsWith("<") || operator.startsWith(">");
        boolean isNumber = number != null && !contains;
        boolean fits = switch (field.kind()) {
            case SCORE, SECONDS, NUMBER -> isNumber && (!field.isShare() || (rounded >= 0 && rounded <= 1));
            case WHOLE -> isNumber && isWhole();
            case WIDTHS ->
                orders ? isWhole() : withoutListMarks(wanted).matches(contains ? "[\\d,]*" : "(\\d++(,\\d++)*+)?");
            case ID -> wanted.matches("\\p{XDigit}+");
            case TIME -> contains ? wanted.matches("[-\\d :]+") : isTime(wanted);
            case CHOICE ->
                !orders
                        && field.choices().stream()
                                .anyMatch(choice -> contains ? choice.contains(wanted) : choice.equals(wanted));
            case SETTING -> !orders;
            case TEXT -> true;
        };
        if (!fits) {
            throw new BadInput(Names.quote(field.name() + " " + operator + " " + value) + " is no condition: "
                    + field.name() + " " + advice(value));
        }
    }

    private String advice(String value) {
        String compared = " after = != < <= > or >=.";
        return switch (field.kind()) {
            case SCORE, SECONDS, NUMBER ->
                "takes a number" + (field.isShare() ? " from 0 to 1" : "") + compared + scoreHint(value);
            case WHOLE -> "takes a whole number" + compared;
            case WIDTHS -> "takes a whole number, or after = != or ~ a list such as 128,64.";
            case ID -> "takes the start of an id or a hash, of digits and the letters a to f.";
            case TIME -> "takes a time such as 2027-01-31 18:30:00, or a start of one such as 2027-01.";
            case CHOICE ->
                "takes one of " + Names.list(field.choices()) + " after = != or ~."
                        + Names.nearest(value, field.choices())
                                .filter(near -> !near.equals(wanted))
                                .map(near -> " Did you mean " + Names.quote(near) + "?")
                                .orElse("");
            case SETTING, TEXT -> "takes text after = != or ~.";
        };
    }

    private String scoreHint(String value) {
        if (field.metric() == Metric.LOSS) {
            return " For NaN, write status=diverged. The spec's loss function is spec.loss.";
        }
        boolean meansPercent = field.isShare() && rounded > 1 && rounded <= 100 && !value.endsWith("%");
        return meansPercent ? " For a percentage, write " + value + "%." : "";
    }

    private boolean isWhole() {
        return number != null && number.stripTrailingZeros().scale() <= 0 && !wanted.endsWith("%");
    }

    private static boolean isTime(String start) {
        if (!TIME.matcher(start).matches()) {
            return false;
        }
        try {
            LocalDateTime _ = LocalDateTime.parse(start.replace(' ', 'T') + EARLIEST_TIME.substring(start.length()));
            return true;
        } catch (DateTimeParseException _) {
            return false;
        }
    }

    private boolean isList() {
        return field.kind() == Field.Kind.SETTING || field.kind() == Field.Kind.WIDTHS;
    }

    @Override
    public boolean test(Listed run) {
        Object value = field.comparable(run);
        if (value == null) {
            return false;
        }
        if (operator.equals("~")) {
            return value.toString().toLowerCase(Locale.ROOT).contains(wanted);
        }
        Integer order = order(value);
        if (order == null) {
            return operator.equals("!=");
        }
        return switch (operator) {
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            case "!=" -> order != 0;
            default -> order == 0;
        };
    }

    /** The value's place beside the wanted one, or null where they merely differ. */
    private @Nullable Integer order(Object value) {
        if (value instanceof Number actual) {
            if (number == null) {
                return null;
            }
            // Whole numbers are compared exactly, since a seed can be too long for a double.
            return actual instanceof Double real
                    ? (int) Math.signum(real - rounded)
                    : BigDecimal.valueOf(actual.longValue()).compareTo(number);
        }
        String text = value.toString().toLowerCase(Locale.ROOT);
        if (isList()) {
            boolean equal = text.startsWith("[")
                    ? withoutListMarks(text).equals(withoutListMarks(wanted))
                    : text.equals(wanted);
            return equal ? 0 : null;
        }
        boolean byStart = field.kind() == Field.Kind.ID || field.kind() == Field.Kind.TIME;
        return byStart && text.startsWith(wanted) ? 0 : text.compareTo(wanted);
    }

    private static String withoutListMarks(String text) {
        return LIST_MARKS.matcher(text).replaceAll("");
    }

    private static @Nullable BigDecimal number(String text) {
        boolean percent = text.endsWith("%");
        String digits = percent ? text.substring(0, text.length() - 1).strip() : text;
        return NUMBER.matcher(digits).matches() ? new BigDecimal(digits).movePointLeft(percent ? 2 : 0) : null;
    }
}
