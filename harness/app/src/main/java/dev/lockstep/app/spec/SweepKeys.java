package dev.lockstep.app.spec;

import dev.lockstep.app.spec.SweepSpec.Choices;
import dev.lockstep.app.spec.SweepSpec.Domain;
import dev.lockstep.app.spec.SweepSpec.Method;
import dev.lockstep.app.spec.SweepSpec.Range;
import dev.lockstep.app.spec.ValueTypes.Choice;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Reads the {@code sweep} key. */
final class SweepKeys implements ValueType<SweepSpec> {
    private static final int DEFAULT_TRIALS = 30;
    private static final int DEFAULT_GENERATION = 4;

    private static final Key<Method> METHOD =
            new Key<>("method", new Choice<>(Method.class), "How trials are chosen. Default: grid.");
    private static final Key<Integer> TRIALS =
            new Key<>("trials", new ValueTypes.Whole(1, Limits.TRIALS), "How many random and tpe try. Default: 30.");
    private static final Key<SweepSpec.Prune> PRUNE = new Key<>(
            "prune", new Choice<>(SweepSpec.Prune.class), "halving stops the weaker trials early. Default: none.");
    private static final Key<Long> SEED = new Key<>("seed", new ValueTypes.Seed(), "The sampler's seed. Default: 0.");
    private static final Key<Integer> GENERATION = new Key<>(
            "generation",
            new ValueTypes.Whole(1, Limits.TRIALS),
            "How many trials tpe proposes at a time. Default: 4.");
    private static final Key<Boolean> LOG =
            new Key<>("log", new ValueTypes.Flag(), "Sample evenly in the logarithm. Default: false.");

    private final Map<String, Key<Domain>> axes = new LinkedHashMap<>();
    private final Key<ParsedMapping> space;
    private final MappingType section;

    SweepKeys(List<Key<?>> trainingKeys) {
        for (Key<?> key : trainingKeys) {
            axes.put(key.name(), Key.clearable(key.name(), new Axis(key), "The values of " + key.name() + " to try."));
        }
        space = new Key<>("space", new MappingType(List.copyOf(axes.values())), "The keys to vary, and over what.");
        section = new MappingType(List.of(METHOD, space, TRIALS, PRUNE, SEED, GENERATION));
    }

    @Override
    public SweepSpec read(SpecNode node, String key, ParseContext reading) {
        ParsedMapping values = section.read(node, key, reading);
        ParsedMapping written = values.or(space, new ParsedMapping(node.place()));
        Method method = values.or(METHOD, Method.GRID);
        boolean grid = method == Method.GRID && values.has(METHOD) == values.isSet(METHOD.name());
        Map<String, Domain> domains = new LinkedHashMap<>();
        double points = 1;
        for (String name : written.written()) {
            Key<Domain> axis = axes.get(name);
            Domain domain = axis == null ? null : written.get(axis);
            if (domain instanceof Choices choices) {
                points *= choices.values().size();
            } else if (domain != null && grid) {
                reading.add(
                        written.placeOf(name),
                        "a grid needs a list for sweep.space." + name + ". List values, or set method: random or tpe.");
            }
            if (domain != null) {
                domains.put(name, domain);
            }
        }
        if (domains.isEmpty()) {
            reading.add(values.placeOf(space), "sweep.space needs a key to vary, such as lr: [0.03, 0.1, 0.3].");
        }
        if (grid && points > Limits.TRIALS) {
            reading.add(
                    values.placeOf(space),
                    "this grid has more than " + Names.count(Limits.TRIALS, "trial")
                            + ". List fewer values, or set method: random or tpe.");
        }
        return new SweepSpec(
                method,
                Collections.unmodifiableMap(domains),
                grid ? (int) points : values.or(TRIALS, DEFAULT_TRIALS),
                values.or(PRUNE, SweepSpec.Prune.NONE),
                values.or(SEED, 0L),
                values.or(GENERATION, DEFAULT_GENERATION));
    }

    @Override
    public Map<String, Object> schema() {
        return section.schema();
    }

    /** One value of a key, as JSON. */
    private record Candidate(Key<?> of) implements ValueType<JsonNode> {
        @Override
        public JsonNode read(SpecNode node, String key, ParseContext reading) {
            return of.clearable() && node.isNothing()
                    ? NullNode.getInstance()
                    : Json.MAPPER.valueToTree(of.type().read(node, key, reading));
        }

        @Override
        public Map<String, Object> schema() {
            return of.type().schema();
        }
    }

    /** A list of a key's values, or a range where they are numbers. */
    private record Axis(Key<?> of) implements ValueType<Domain> {
        private ValueType<List<JsonNode>> choices() {
            return new ValueTypes.ListOf<>(new Candidate(of), 1, Limits.TRIALS, true);
        }

        private @Nullable Key<? extends Number> end(String name) {
            ValueType<?> type = of.type() instanceof ValueTypes.ListOf<?> list ? list.item() : of.type();
            String description = "The range's " + name + "imum, itself included.";
            return switch (type) {
                case ValueTypes.Whole whole -> new Key<>(name, whole, description);
                case ValueTypes.Real real -> new Key<>(name, real, description);
                default -> null;
            };
        }

        @Override
        public Domain read(SpecNode node, String key, ParseContext reading) {
            Key<? extends Number> minKey = end("min");
            Key<? extends Number> maxKey = end("max");
            if (!(node instanceof SpecNode.Mapping) || minKey == null || maxKey == null) {
                return new Choices(choices().read(node, key, reading));
            }
            ParsedMapping values = new MappingType(List.of(minKey, maxKey, LOG)).read(node, key, reading);
            Number min = values.get(minKey);
            Number max = values.get(maxKey);
            if (min == null || max == null || min.doubleValue() >= max.doubleValue()) {
                throw new SpecError(node.place(), key + " needs a min, and a max above it.");
            }
            boolean log = values.or(LOG, false);
            if (log && min.doubleValue() == 0) {
                throw new SpecError(values.placeOf(minKey), key + " needs a min above 0 with log: true.");
            }
            return new Range(min.doubleValue(), max.doubleValue(), log, min instanceof Integer);
        }

        @Override
        public Map<String, Object> schema() {
            Key<?> min = end("min");
            Key<?> max = end("max");
            return min == null || max == null
                    ? choices().schema()
                    : Map.of("anyOf", List.of(choices().schema(), new MappingType(List.of(min, max, LOG)).schema()));
        }
    }
}
