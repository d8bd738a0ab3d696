package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types of scalars and lists. */
final class ValueTypes {
    private static final int LONGEST_NUMBER = 100;

    static final ValueType<String> TEXT = text(false);
    static final ValueType<Boolean> FLAG = new ValueType<>(Map.of("type", "boolean"), ValueTypes::flag);
    static final ValueType<Long> LONG = new ValueType<>(Map.of("type", "integer"), ValueTypes::longValue);
    static final ValueType<Double> NON_NEGATIVE = real(Map.of("type", "number", "minimum", 0), Float.MAX_VALUE, "up");
    static final ValueType<Double> SHARE = real(Map.of("type", "number", "minimum", 0, "maximum", 1), 1, "to 1");
    static final ValueType<Double> BELOW_ONE =
            real(Map.of("type", "number", "minimum", 0, "exclusiveMaximum", 1), Math.nextDown(1.0), "to below 1");

    /** A file or folder that exists. It is parsed to an absolute path. */
    static final ValueType<Path> PATH = new ValueType<>(Map.of("type", "string"), ValueTypes::path);

    private ValueTypes() {}

    /** The name that a spec uses for an enum's constant. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static ValueType<String> text(boolean mayBeEmpty) {
        return new ValueType<>(Map.of("type", List.of("string", "number")), (node, key, _) -> {
            if (node instanceof SpecNode.Scalar && (mayBeEmpty || !node.text().isBlank())) {
                return node.text();
            }
            throw SpecError.expected(node, key, "text");
        });
    }

    private static boolean flag(SpecNode node, String key, ParseContext context) {
        return switch (Names.fold(node.text())) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw SpecError.expected(node, key, "true or false");
        };
    }

    static <E extends Enum<E>> ValueType<E> choice(E[] constants) {
        List<String> words = Arrays.stream(constants).map(ValueTypes::word).toList();
        return new ValueType<>(Map.of("enum", words), (node, key, _) -> {
            E chosen = named(node, constants);
            if (chosen == null) {
                String hint =
                        Names.nearest(node.text(), words).isPresent() ? " " + Names.suggest(node.text(), words) : "";
                throw SpecError.expected(node, key, "one of " + Names.list(words), hint);
            }
            return chosen;
        });
    }

    /** Finds the constant that the node names, in any spelling. */
    static <E extends Enum<E>> @Nullable E named(SpecNode node, E[] constants) {
        for (E constant : constants) {
            if (Names.fold(constant.name()).equals(Names.fold(node.text()))) {
                return constant;
            }
        }
        return null;
    }

    static ValueType<Integer> upTo(int max) {
        return new ValueType<>(Map.of("type", "integer", "minimum", 1, "maximum", max), (node, key, _) -> {
            Long value = whole(node);
            // A leading zero is refused because the list 1,024 would otherwise be the two values 1 and 24.
            if (value == null || value < 1 || value > max || node.text().startsWith("0")) {
                throw SpecError.expected(node, key, "a whole number from 1 to " + Names.count(max));
            }
            return value.intValue();
        });
    }

    private static long longValue(SpecNode node, String key, ParseContext context) {
        Long value = whole(node);
        if (value == null) {
            throw SpecError.expected(node, key, "a whole number that fits in 64 bits");
        }
        return value;
    }

    /** A number from 0 to {@code max}. A share, whose maximum is at most 1, may also be written as a percentage. */
    private static ValueType<Double> real(Map<String, Object> schema, double max, String upperEnd) {
        return new ValueType<>(schema, (node, key, _) -> {
            String text = node.text();
            boolean percent = max <= 1 && text.endsWith("%");
            BigDecimal number = decimal(percent ? text.substring(0, text.length() - 1) : text);
            if (percent && number != null) {
                number = Math.abs((long) number.scale()) < LONGEST_NUMBER ? number.scaleByPowerOfTen(-2) : null;
            }
            if (number == null || number.doubleValue() < 0 || number.doubleValue() > max) {
                throw SpecError.expected(node, key, "a number from 0 " + upperEnd + ", written like 0.1 or 1e-3");
            }
            return number.doubleValue();
        });
    }

    private static @Nullable Long whole(SpecNode node) {
        BigDecimal value = decimal(node.text());
        try {
            return value == null ? null : value.longValueExact();
        } catch (ArithmeticException _) {
            return null;
        }
    }

    private static @Nullable BigDecimal decimal(String text) {
        try {
            return text.length() > LONGEST_NUMBER
                    ? null
                    : new BigDecimal(text.strip().replace("_", ""));
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static Path path(SpecNode node, String key, ParseContext context) {
        String text = node.text();
        if (text.isBlank()) {
            throw SpecError.expected(node, key, "a path");
        }
        Path written;
        try {
            written =
                    text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
        } catch (InvalidPathException _) {
            throw SpecError.expected(node, key, "a path that this system's locale can spell");
        }
        Path folder = context.folder();
        if (folder == null) {
            return written;
        }
        Path path = folder.resolve(written).normalize();
        if (Files.exists(path)) {
            return path;
        }
        // A path that the shell completed in an override is relative to the working folder.
        if (node.location().layer() == SourceLocation.Layer.OVERRIDE && Files.exists(written)) {
            return written.toAbsolutePath().normalize();
        }
        throw new SpecError(
                node.location(), key + " names " + path + ", which does not exist. Paths are relative to the spec.");
    }

    /** A list. One item may stand alone, and the brackets around several may be left out. */
    static <T> ValueType<List<T>> list(ValueType<T> item, int least, int most, boolean distinct) {
        ValueType.Parser<List<T>> parser = (node, key, context) -> {
            List<SpecNode> nodes = items(node, key);
            if (nodes.size() < least || nodes.size() > most) {
                String range = least + " to " + Names.count(most, "value");
                throw new SpecError(node.location(), key + " takes from " + range + ", not " + nodes.size() + ".");
            }
            List<T> values = new ArrayList<>();
            Set<T> seen = new HashSet<>();
            for (SpecNode each : nodes) {
                T value = context.attempt(() -> item.parser().parse(each, key, context));
                if (value != null && distinct && !seen.add(value)) {
                    context.add(each.location(), key + " repeats " + each.describe() + ". Keep one.");
                } else if (value != null) {
                    values.add(value);
                }
            }
            return List.copyOf(values);
        };
        Map<String, Object> array = Map.of(
                "type", "array", "items", item.schema(), "minItems", least, "maxItems", most, "uniqueItems", distinct);
        return new ValueType<>(Map.of("anyOf", List.of(array, item.schema())), parser, item, false);
    }

    private static List<SpecNode> items(SpecNode node, String key) {
        if (!(node instanceof SpecNode.Scalar scalar) || scalar.quoted()) {
            return node instanceof SpecNode.Items list ? list.items() : List.of(node);
        }
        if (scalar.text().isEmpty()) {
            if (node.location().layer() == SourceLocation.Layer.FILE) {
                throw SpecError.expected(node, key, "a list, which is [] when empty");
            }
            return List.of();
        }
        return Arrays.stream(scalar.text().split(",", -1))
                .<SpecNode>map(part -> new SpecNode.Scalar(node.location(), part.strip(), false))
                .toList();
    }
}
