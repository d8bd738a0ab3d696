package dev.lockstep.app.sweep;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.spec.SweepSpec;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.sweep.search.Axis;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * A key that a sweep varies, as it is stored.
 *
 * @param choices in ascending order where they have one; empty for a range
 */
public record Parameter(String name, List<JsonNode> choices, double min, double max, boolean log, boolean integer) {
    private static final String HIDDEN = "hidden";
    /** A drawn value keeps four digits of its range, so that people can read and type it. */
    private static final int DECIMALS = 3;
    /** The share of a range, at each end, that counts as its edge. */
    private static final double EDGE = 0.05;

    private static final int RANGE_LEVELS = 5;

    static Parameter of(String name, SweepSpec.Domain domain) {
        if (domain instanceof SweepSpec.Range range) {
            return new Parameter(name, List.of(), range.min(), range.max(), range.log(), range.integer());
        }
        List<JsonNode> choices = ((SweepSpec.Choices) domain)
                .values().stream()
                        .sorted(Comparator.comparingDouble(Parameter::magnitude))
                        .toList();
        return new Parameter(name, choices, 0, 0, false, false);
    }

    Axis axis() {
        return choices.isEmpty()
                ? Axis.RANGE
                : new Axis(choices.size(), choices.stream().allMatch(choice -> !Double.isNaN(magnitude(choice))));
    }

    JsonNode valueAt(double coordinate) {
        if (!choices.isEmpty()) {
            return choices.get(axis().cell(coordinate));
        }
        if (integer) {
            // Half a step beyond each end gives the ends their full share.
            int whole = (int) Math.min(max, Math.max(min, Math.rint(between(min - 0.5, max + 0.5, coordinate))));
            return Json.MAPPER.valueToTree(name.equals(HIDDEN) ? List.of(whole) : whole);
        }
        double value = between(min, max, coordinate);
        int decade = (int) Math.floor(StrictMath.log10(log ? Math.min(value, max - min) : max - min));
        double rounded = BigDecimal.valueOf(value)
                .setScale(DECIMALS - decade, RoundingMode.HALF_EVEN)
                .doubleValue();
        return Json.MAPPER.valueToTree(Math.min(max, Math.max(min, rounded)));
    }

    private double between(double low, double high, double coordinate) {
        return log ? low * StrictMath.pow(high / low, coordinate) : low + (high - low) * coordinate;
    }

    /** Where a value lies, from 0 to 1: by its place among the choices, or along the range. */
    private double position(JsonNode value) {
        if (!choices.isEmpty()) {
            return (choices.indexOf(value) + 0.5) / choices.size();
        }
        double size = magnitude(value);
        return log ? Math.log(size / min) / Math.log(max / min) : (size - min) / (max - min);
    }

    /** The choices, or a range in equal parts: what a heat map has a row for. */
    public List<String> levels() {
        if (!choices.isEmpty()) {
            return choices.stream().map(Parameter::label).toList();
        }
        return IntStream.range(0, RANGE_LEVELS)
                .mapToObj(level -> boundary(level) + " to " + boundary(level + 1))
                .toList();
    }

    private String boundary(int level) {
        BigDecimal value = BigDecimal.valueOf(between(min, max, (double) level / RANGE_LEVELS));
        int digits = 2 + Math.max(0, (int) Math.log10(max / (max - min) * RANGE_LEVELS));
        return label(
                Json.MAPPER.valueToTree(value.round(new MathContext(digits)).doubleValue()));
    }

    /** An index into {@link #levels()}. */
    public int level(JsonNode value) {
        return new Axis(choices.isEmpty() ? RANGE_LEVELS : choices.size(), true).cell(position(value));
    }

    /** "lower" or "upper", if the value is at an end past which a search could go on. */
    Optional<String> edge(JsonNode value) {
        if (!axis().ordered() || choices.size() == 1) {
            return Optional.empty();
        }
        double margin = choices.isEmpty() ? EDGE : 1.0 / choices.size();
        double lowest = choices.isEmpty() ? min : magnitude(choices.get(0));
        if (position(value) < margin && lowest > (value.isIntegralNumber() ? 1 : 0)) {
            return Optional.of("lower");
        }
        return position(value) > 1 - margin ? Optional.of("upper") : Optional.empty();
    }

    /** A number itself, the units of a list of layers, and NaN for anything else. */
    public static double magnitude(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().mapToDouble(JsonNode::doubleValue).sum();
        }
        return value.isNumber() ? value.doubleValue() : Double.NaN;
    }

    /** As it is typed after {@code key=}. */
    public static String label(JsonNode value) {
        if (value.isArray()) {
            return value.isEmpty()
                    ? "[]"
                    : value.valueStream().map(Parameter::label).collect(Collectors.joining(","));
        }
        if (value.isFloatingPointNumber()) {
            return Figures.exact(value.doubleValue());
        }
        return value.isString() ? value.stringValue() : value.toString();
    }
}
