package dev.lockstep.app.store.query;

import dev.lockstep.app.store.Run;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One comparison of a filter. A run with no value, or NaN, meets none, not even {@code !=}. */
final class Condition implements Predicate<Listed> {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d{1,3})?");
    private static final Pattern LIST_MARKS = Pattern.compile("[\\[\\]\"\\s]");

    private final Field field;
    private final String operator;
    private final String wanted;
    private final @Nullable BigDecimal number;
    private final double rounded;

    Condition(Field field, String operator, String value) {
        this.field = field;
        this.operator = operator;
        wanted = value.toLowerCase(Locale.ROOT);
        number = number(field.kind() == Field.Kind.SETTING ? withoutListMarks(wanted) : wanted);
        rounded = number == null ? Double.NaN : number.doubleValue();
        check(value);
    }

    /** Refuses what could only match nothing, or the wrong runs, without a word. */
    private void check(String value) {
        if (field.kind().isNumeric() && (number == null || operator.equals("~"))) {
            String hint = field.kind() == Field.Kind.LOSS
                    ? " For NaN, write status=diverged. The spec's loss function is spec.loss."
                    : "";
            throw new BadInput(field.name() + " takes a number after = != < <= > or >=, not "
                    + Names.quote(operator + " " + value) + "." + hint);
        }
        if (field.kind() == Field.Kind.ACCURACY && rounded > 1) {
            throw new BadInput(field.name() + " is a share from 0 to 1. For a percentage, write " + value + "%.");
        }
        if (field.kind() == Field.Kind.SETTING && number == null && "<>".indexOf(operator.charAt(0)) >= 0) {
            throw new BadInput(field.name() + " " + operator + " takes a number, not " + Names.quote(value) + ".");
        }
        List<String> statuses =
                Arrays.stream(Run.Status.values()).map(Run.Status::label).toList();
        if (field.name().equals("status") && !operator.equals("~") && !statuses.contains(wanted)) {
            throw new BadInput("There is no status " + Names.quote(value) + ". " + Names.suggest(value, statuses));
        }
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
        if (field.kind() == Field.Kind.SETTING) {
            boolean equal = text.startsWith("[")
                    ? withoutListMarks(text).equals(withoutListMarks(wanted))
                    : text.equals(wanted);
            return equal ? 0 : null;
        }
        return field.kind() == Field.Kind.PREFIXED && text.startsWith(wanted) ? 0 : text.compareTo(wanted);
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
