package dev.lockstep.app.spec;

import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.spec.ValueTypes.Real;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads and writes the {@code gate} key. */
final class GateKeys implements ValueType<GateSpec> {
    private static final Key<Double> ACCURACY_DROP = new Key<>(
            "accuracy_drop", Real.BELOW_ONE, "The smallest drop in test accuracy that fails. Default: 0.015.");
    private static final Key<Double> CONVERGENCE_DELAY = new Key<>(
            "convergence_delay",
            Real.ANY,
            "The smallest share of extra epochs to the target that fails. Default: 0.25.");
    private static final Key<Double> SLOWDOWN =
            new Key<>("slowdown", Real.ANY, "The smallest share of extra training time that fails. Default: 0.1.");
    private static final MappingType THRESHOLDS = new MappingType(List.of(ACCURACY_DROP, CONVERGENCE_DELAY, SLOWDOWN));
    private static final Key<Map<String, ParsedMapping>> IMPLEMENTATIONS = Key.clearable(
            "implementations", new ByImplementation(), "Other thresholds for single implementations, by name.");
    private static final MappingType SECTION =
            new MappingType(List.of(ACCURACY_DROP, CONVERGENCE_DELAY, SLOWDOWN, IMPLEMENTATIONS));

    @Override
    public GateSpec read(SpecNode node, String key, ParseContext reading) {
        ParsedMapping values = SECTION.read(node, key, reading);
        Thresholds general = thresholds(values, GateSpec.DEFAULT.general(), reading);
        Map<String, Thresholds> special = new LinkedHashMap<>();
        values.or(IMPLEMENTATIONS, Map.of())
                .forEach((name, own) -> special.put(name, thresholds(own, general, reading)));
        return new GateSpec(general, Collections.unmodifiableMap(special));
    }

    private static Thresholds thresholds(ParsedMapping values, Thresholds fallback, ParseContext reading) {
        for (Key<Double> key : List.of(ACCURACY_DROP, CONVERGENCE_DELAY, SLOWDOWN)) {
            if (values.or(key, 1.0) == 0) {
                reading.add(
                        values.placeOf(key),
                        key.name() + " must be above 0: no measurement can rule out every change.");
            }
        }
        return new Thresholds(
                values.or(ACCURACY_DROP, fallback.accuracyDrop()),
                values.or(CONVERGENCE_DELAY, fallback.convergenceDelay()),
                values.or(SLOWDOWN, fallback.slowdown()));
    }

    static Map<String, Object> toMap(GateSpec gate) {
        Map<String, Object> map = toMap(gate.general());
        if (!gate.implementations().isEmpty()) {
            Map<String, Object> special = new LinkedHashMap<>();
            gate.implementations().forEach((name, own) -> special.put(name, toMap(own)));
            map.put(IMPLEMENTATIONS.name(), special);
        }
        return map;
    }

    private static Map<String, Object> toMap(Thresholds thresholds) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put(ACCURACY_DROP.name(), thresholds.accuracyDrop());
        map.put(CONVERGENCE_DELAY.name(), thresholds.convergenceDelay());
        map.put(SLOWDOWN.name(), thresholds.slowdown());
        return map;
    }

    @Override
    public Map<String, Object> schema() {
        return SECTION.schema();
    }

    private record ByImplementation() implements ValueType<Map<String, ParsedMapping>> {
        @Override
        public Map<String, ParsedMapping> read(SpecNode node, String key, ParseContext reading) {
            if (!(node instanceof SpecNode.Mapping mapping)) {
                throw new SpecError(
                        node.place(),
                        key + " takes a mapping such as {dl4j: {slowdown: 0.25}}, not " + node.describe() + ".");
            }
            Map<String, ParsedMapping> byName = new LinkedHashMap<>();
            for (SpecNode.Entry entry : mapping.entries()) {
                String name = key + "." + entry.key();
                if (byName.put(entry.key(), THRESHOLDS.read(entry.value(), name, reading)) != null) {
                    reading.add(entry.place(), name + " is set already. Keep one.");
                }
            }
            return byName;
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "object", "additionalProperties", THRESHOLDS.schema());
        }
    }
}
