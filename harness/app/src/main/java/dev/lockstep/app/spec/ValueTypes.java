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

/** The plain kinds of value. */
final class ValueTypes {
    private static final int LONGEST_NUMBER = 100;

    private ValueTypes() {}

    /** The name that a spec uses for an enum's constant. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static SpecError wrong(SpecNode node, String key, String expected) {
        return new SpecError(node.place(), key + " takes " + expected + ", not " + node.describe() + ".");
    }

    private static @Nullable BigDecimal decimal(SpecNode node) {
        if (!(node instanceof SpecNode.Scalar scalar) || scalar.text().length() > LONGEST_NUMBER) {
            return null;
        }
        try {
            return new BigDecimal(scalar.text().strip().replace("_", ""));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    record Text(boolean mayBeEmpty) implements ValueType<String> {
        @Override
        public String read(SpecNode node, String key, ParseContext reading) {
            if (node instanceof SpecNode.Scalar scalar
                    && (mayBeEmpty || !scalar.text().isBlank())) {
                return scalar.text();
            }
            throw wrong(node, key, "text");
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", List.of("string", "number"));
        }
    }

    record Flag() implements ValueType<Boolean> {
        @Override
        public Boolean read(SpecNode node, String key, ParseContext reading) {
            return switch (node instanceof SpecNode.Scalar scalar ? Names.fold(scalar.text()) : "") {
                case "true", "yes", "on" -> true;
                case "false", "no", "off" -> false;
                default -> throw wrong(node, key, "true or false");
            };
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "boolean");
        }
    }

    record Choice<E extends Enum<E>>(Class<E> constants) implements ValueType<E> {
        @Override
        public E read(SpecNode node, String key, ParseContext reading) {
            String typed = node instanceof SpecNode.Scalar scalar ? scalar.text() : "";
            for (E constant : constants.getEnumConstants()) {
                if (Names.fold(constant.name()).equals(Names.fold(typed))) {
                    return constant;
                }
            }
            throw new SpecError(
                    node.place(),
                    key + " takes one of " + Names.list(words()) + ", not " + node.describe() + "."
                            + Names.nearest(typed, words())
                                    .map(near -> " Did you mean '" + near + "'?")
                                    .orElse(""));
        }

        List<String> words() {
            return Arrays.stream(constants.getEnumConstants())
                    .map(ValueTypes::word)
                    .toList();
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("enum", words());
        }
    }

    record Whole(int min, int max) implements ValueType<Integer> {
        @Override
        public Integer read(SpecNode node, String key, ParseContext reading) {
            Long value = whole(node);
            // In a list, 1,024 would otherwise be the two values 1 and 24.
            boolean padded = node instanceof SpecNode.Scalar scalar
                    && scalar.text().length() > 1
                    && scalar.text().startsWith("0");
            if (value == null || value < min || value > max || padded) {
                throw wrong(node, key, String.format(Locale.ROOT, "a whole number from %,d to %,d", min, max));
            }
            return value.intValue();
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "integer", "minimum", min, "maximum", max);
        }
    }

    record Seed() implements ValueType<Long> {
        @Override
        public Long read(SpecNode node, String key, ParseContext reading) {
            Long value = whole(node);
            if (value == null) {
                throw wrong(node, key, "a whole number that fits in 64 bits");
            }
            return value;
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "integer");
        }
    }

    private static @Nullable Long whole(SpecNode node) {
        BigDecimal value = decimal(node);
        try {
            return value == null ? null : value.longValueExact();
        } catch (ArithmeticException e) {
            return null;
        }
    }

    /** From 0 up to {@code max}, which itself is allowed only if {@code closed}. */
    record Real(double max, boolean closed) implements ValueType<Double> {
        static final Real ANY = new Real(Float.MAX_VALUE, true);
        static final Real SHARE = new Real(1, true);
        static final Real BELOW_ONE = new Real(1, false);

        @Override
        public Double read(SpecNode node, String key, ParseContext reading) {
            double value = Double.NaN;
            if (max == 1
                    && node instanceof SpecNode.Scalar scalar
                    && scalar.text().endsWith("%")) {
                BigDecimal percent = decimal(new SpecNode.Scalar(
                        node.place(), scalar.text().substring(0, scalar.text().length() - 1), false));
                if (percent != null && Math.abs((long) percent.scale()) < LONGEST_NUMBER) {
                    value = percent.scaleByPowerOfTen(-2).doubleValue();
                }
            } else {
                BigDecimal number = decimal(node);
                value = number == null ? value : number.doubleValue();
            }
            if (value >= 0 && (closed ? value <= max : value < max)) {
                return value;
            }
            String range = max == 1 ? "from 0 to " + (closed ? "1" : "below 1") : "from 0 up";
            throw wrong(node, key, "a number " + range + ", written like 0.1 or 1e-3");
        }

        @Override
        public Map<String, Object> schema() {
            return max == 1
                    ? Map.of("type", "number", "minimum", 0, closed ? "maximum" : "exclusiveMaximum", 1)
                    : Map.of("type", "number", "minimum", 0);
        }
    }

    /** A file or folder that exists, as an absolute path. */
    record Location() implements ValueType<Path> {
        @Override
        public Path read(SpecNode node, String key, ParseContext reading) {
            if (!(node instanceof SpecNode.Scalar scalar) || scalar.text().isBlank()) {
                throw wrong(node, key, "a path");
            }
            Path written;
            try {
                written = scalar.text().startsWith("~/")
                        ? Path.of(System.getProperty("user.home"), scalar.text().substring(2))
                        : Path.of(scalar.text());
            } catch (InvalidPathException e) {
                throw wrong(node, key, "a path that this system's locale can spell");
            }
            Path folder = reading.folder();
            if (folder == null) {
                return written;
            }
            Path path = folder.resolve(written).normalize();
            if (Files.exists(path)) {
                return path;
            }
            // What the shell completed for an override is relative to the working folder.
            if (node.place().layer() == SourceLocation.Layer.OVERRIDE && Files.exists(written)) {
                return written.toAbsolutePath().normalize();
            }
            throw new SpecError(
                    node.place(), key + " names " + path + ", which does not exist. Paths are relative to the spec.");
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "string");
        }
    }

    /** A list. One item may stand alone, and the brackets around several may be left out. */
    record ListOf<T>(ValueType<T> item, int least, int most, boolean distinct) implements ValueType<List<T>> {
        @Override
        public List<T> read(SpecNode node, String key, ParseContext reading) {
            List<SpecNode> nodes = items(node, key);
            if (nodes.size() < least || nodes.size() > most) {
                throw new SpecError(
                        node.place(),
                        key + " takes from " + least + " to " + Names.count(most, "value") + ", not " + nodes.size()
                                + ".");
            }
            List<T> values = new ArrayList<>();
            Set<T> seen = new HashSet<>();
            for (SpecNode each : nodes) {
                try {
                    T value = item.read(each, key, reading);
                    if (distinct && !seen.add(value)) {
                        throw new SpecError(each.place(), key + " repeats " + each.describe() + ". Keep one.");
                    }
                    values.add(value);
                } catch (SpecError mistake) {
                    reading.add(mistake);
                }
            }
            return List.copyOf(values);
        }

        private static List<SpecNode> items(SpecNode node, String key) {
            if (node instanceof SpecNode.Items list) {
                return list.items();
            }
            if (!(node instanceof SpecNode.Scalar scalar) || scalar.quoted()) {
                return List.of(node);
            }
            if (scalar.text().isEmpty()) {
                if (node.place().layer() == SourceLocation.Layer.FILE) {
                    throw wrong(node, key, "a list, which is [] when empty");
                }
                return List.of();
            }
            List<SpecNode> parts = new ArrayList<>();
            for (String part : scalar.text().split(",", -1)) {
                parts.add(new SpecNode.Scalar(node.place(), part.strip(), false));
            }
            return List.copyOf(parts);
        }

        @Override
        public Map<String, Object> schema() {
            Map<String, Object> list = Map.of(
                    "type", "array",
                    "items", item.schema(),
                    "minItems", least,
                    "maxItems", most,
                    "uniqueItems", distinct);
            return Map.of("anyOf", List.of(list, item.schema()));
        }
    }
}
