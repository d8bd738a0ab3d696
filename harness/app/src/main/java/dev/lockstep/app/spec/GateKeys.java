package dev.lockstep.app.spec;

import static dev.lockstep.app.spec.ValueTypes.BELOW_ONE;
import static dev.lockstep.app.spec.ValueTypes.NON_NEGATIVE;

import dev.lockstep.app.spec.GateSpec.Thresholds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code gate} key and the keys under it. */
final class GateKeys {
    private static final MappingType<GateSpec> KEYS = new MappingType<>();
    private static final MappingType<Thresholds> THRESHOLDS = new MappingType<>();

    private static final Key<Double> ACCURACY_DROP = threshold(
            "accuracy_drop",
            BELOW_ONE,
            Thresholds::accuracyDrop,
            "The smallest drop in test accuracy that fails. Default: 0.015.");
    private static final Key<Double> CONVERGENCE_DELAY = threshold(
            "convergence_delay",
            NON_NEGATIVE,
            Thresholds::convergenceDelay,
            "The smallest share of extra epochs to the target that fails. Default: 0.25.");
    private static final Key<Double> SLOWDOWN = threshold(
            "slowdown",
            NON_NEGATIVE,
            Thresholds::slowdown,
            "The smallest share of extra training time that fails. Default: 0.1.");
    private static final Key<Map<String, ParsedMapping>> IMPLEMENTATIONS = KEYS.add(
            "implementations",
            new ValueType<>(
                            Map.of("type", "object", "additionalProperties", THRESHOLDS.schema()),
                            GateKeys::parseByName)
                    .orNone(),
            gate -> gate.implementations().isEmpty()
                    ? null
                    : MappingType.mapValues(gate.implementations(), THRESHOLDS::write),
            "Other thresholds for single implementations, by name.");

    static final ValueType<GateSpec> TYPE = new ValueType<>(KEYS.schema(), GateKeys::parse).orNone();

    private GateKeys() {}

    /** Declares a threshold, which may be set for all implementations and for each one. */
    private static Key<Double> threshold(
            String name, ValueType<Double> type, MappingType.Getter<Thresholds> getter, String description) {
        KEYS.add(name, type, gate -> getter.get(gate.general()), description);
        return THRESHOLDS.add(name, type, getter, description);
    }

    static @Nullable Object write(GateSpec gate) {
        return gate.equals(GateSpec.DEFAULT) ? null : KEYS.write(gate);
    }

    private static GateSpec parse(SpecNode node, String key, ParseContext context) {
        ParsedMapping values = KEYS.parse(node, key, context);
        Thresholds general = thresholds(values, GateSpec.DEFAULT.general(), context);
        Map<String, ParsedMapping> byName = values.or(IMPLEMENTATIONS, Map.of());
        return new GateSpec(general, MappingType.mapValues(byName, own -> thresholds(own, general, context)));
    }

    private static Thresholds thresholds(ParsedMapping values, Thresholds fallback, ParseContext context) {
        for (Key<Double> key : List.of(ACCURACY_DROP, CONVERGENCE_DELAY, SLOWDOWN)) {
            if (values.or(key, 1.0) == 0) {
                context.add(
                        values.locationOf(key),
                        key.name() + " must be above 0: no measurement can rule out every change.");
            }
        }
        return new Thresholds(
                values.or(ACCURACY_DROP, fallback.accuracyDrop()),
                values.or(CONVERGENCE_DELAY, fallback.convergenceDelay()),
                values.or(SLOWDOWN, fallback.slowdown()));
    }

    private static Map<String, ParsedMapping> parseByName(SpecNode node, String key, ParseContext context) {
        if (!(node instanceof SpecNode.Mapping mapping)) {
            throw SpecError.expected(node, key, "a mapping such as {dl4j: {slowdown: 0.25}}");
        }
        Map<String, ParsedMapping> byName = new LinkedHashMap<>();
        for (SpecNode.Entry entry : mapping.entries()) {
            String name = key + "." + entry.key();
            if (byName.put(entry.key(), THRESHOLDS.parse(entry.value(), name, context)) != null) {
                context.add(entry.location(), name + " is set already. Keep one.");
            }
        }
        return byName;
    }
}
